//! Lambdas and method references (JLS 15.27, 15.13), as closures.
//!
//! A method reference becomes a lambda wherever a method handle cannot do all that it needs.

use crate::backend::ir::{
    At, Block, Closure, ClosureBody, Dispatch, Expr, ExprKind, HandleKind, MemberKind, MemberRef,
    Stmt, StmtKind,
};
use crate::backend::javac_order::start::start_of;
use crate::backend::lower::classes::constructor::{checked_for_null, checked_unless_this};
use crate::backend::lower::code::call::{Selection, pack_varargs, redeclaring_interface};
use crate::backend::lower::code::conversion::cast_if_needed;
use crate::backend::lower::{Body, Lowerer};
use crate::model::symbols::{Access, Class, Flags, Method, Nesting, Type};
use crate::model::types::parts;
use crate::semantics::typed::{self, FunctionType, LambdaBody, MethodReference, Receiver};
use clinit_grammar::{Name, names};

/// From here on, the class of a lambda joins the nest, and so can call its private methods.
const NESTMATE_LAMBDA_RELEASE: u8 = 15;

pub const BOUND_RECEIVER: &str = "rec$";

impl<'a> Lowerer<'a> {
    pub fn lambda(&mut self, lambda: &'a typed::Lambda, expr: &typed::Expr) -> Expr {
        let result = Some(lambda.function.result.erasure()).filter(|&it| it != Type::Void);
        let inner = Body {
            result,
            constructor: self.body.constructor,
            is_lambda: true,
            string_temporaries: self.body.string_temporaries,
            ..Body::default()
        };
        let outer = std::mem::replace(&mut self.body, inner);
        let body = match &lambda.body {
            LambdaBody::Block(block) => self.guarded_block(block),
            LambdaBody::Expression(source) => self.guarded(|this| this.expression_body(source)),
        };
        self.body = outer;
        self.closure(lambda.function, ClosureBody::Lambda(lambda.parameters.clone(), body), expr)
    }

    fn expression_body(&mut self, source: &'a typed::Expr) -> Block {
        let mut value = self.value(source);
        if let Some(result) = self.body.result {
            value = self.convert_source(value, source, result);
        }
        // A record pattern has the block made early, and a dropped value kept in a variable.
        let deconstructs = self.body.patterns.deconstructs == Some(true);
        let at = if deconstructs { At(self.last_pattern) } else { start_of(source, &value) };
        let mut statements = std::mem::take(&mut self.body.preceding);
        if self.body.result.is_some() {
            statements.push(at.finish_with(value));
        } else if deconstructs && value.ty != Type::Void {
            let declaration = at.declare(self.named_temporary("$loc", value.ty), value);
            let exit = self.class.at().statement(StmtKind::Return(None));
            statements.push(at.block(vec![declaration, exit], None));
        } else {
            statements.push(at.run(value));
        }
        Block { statements, end: Some(at.0), match_handler: None }
    }

    fn finish_lambda(&self, value: Expr, ty: Type, function: &FunctionType, at: At) -> Stmt {
        match function.result {
            Type::Void => at.run(value),
            result => at.finish_with(self.coerce(value, ty, result.erasure(), at)),
        }
    }

    /// The interface that the call site returns. For an intersection, that is the one which
    /// declares the method of its last functional part; the parts themselves are markers.
    fn implemented_interface(&self, function: &mut FunctionType, target: Type) -> Type {
        let Type::Intersection(_) = target else { return target.erasure() };
        let classes = parts(&target).iter().rev().filter_map(|part| part.erasure().class());
        let mut methods = classes
            .filter_map(|class| Some((class, *self.types.function_methods(class)?.first()?)));
        let descriptor = function.method.descriptor();
        let Some((part, method)) = methods.find(|(_, method)| method.descriptor() == descriptor)
        else {
            return function.method.owner.erasure();
        };
        function.method = method;
        if self.can_name(method.owner) { method.owner.erasure() } else { part.erasure() }
    }

    /// As far as the JVM is concerned.
    fn can_name(&self, class: &'static Class) -> bool {
        class.package == self.class.symbol().package
            || class.flags().intersects(Flags::PUBLIC | Flags::PROTECTED)
    }

    fn closure(
        &mut self,
        mut function: FunctionType,
        body: ClosureBody,
        expr: &typed::Expr,
    ) -> Expr {
        self.body.has_closures = true;
        let interface = self.implemented_interface(&mut function, expr.ty);
        let is_method_reference = matches!(expr.kind, typed::ExprKind::MethodReference(_));
        let closure = Closure { function, target: expr.ty, body, is_method_reference };
        At(expr.position).expr(ExprKind::Closure(Box::new(closure)), interface)
    }

    pub fn method_reference(&mut self, reference: &'a MethodReference, expr: &typed::Expr) -> Expr {
        let Some(method) = reference.method.filter(|method| self.has_handle(reference, method))
        else {
            return self.reference_as_lambda(reference, expr);
        };
        let (receiver, site) = match &reference.receiver {
            Receiver::Value(value) => {
                let owner = method.owner.erasure();
                let ty = if self.is_intersection(value.ty) { owner } else { value.ty };
                let object = cast_if_needed(self.value_as(value, ty), owner);
                let object = checked_for_null(object, value);
                self.note_null_check(&object);
                (Some(object), value.ty)
            }
            Receiver::Type(ty) => (None, *ty),
            _ => (None, method.owner.erasure()),
        };
        let site = self.referenced_class(method, site);
        let mut target = self.method_ref(method, site.erasure(), At(expr.position));
        if self.is_polymorphic(method) {
            let calls = &mut self.polymorphic_calls;
            target.occurrence = calls.occurrence_of_reference(reference, method, expr.position);
        }
        let kind = match method.is_constructor() {
            true => HandleKind::NewInvokeSpecial,
            false => self.handle_kind(target, method.flags),
        };
        self.closure(reference.function, ClosureBody::Handle(kind, target, receiver), expr)
    }

    /// The class in which a reference names its method. An interface has those of `Object` too.
    fn referenced_class(&self, method: &Method, qualifier: Type) -> &'static Class {
        let is_inherited =
            method.owner == self.types.known.object && !self.is_intersection(qualifier);
        match qualifier.erasure().class().filter(|class| is_inherited && class.is_interface()) {
            Some(class) => redeclaring_interface(class, method).unwrap_or(class),
            None => method.owner,
        }
    }

    pub fn is_intersection(&self, ty: Type) -> bool {
        matches!(self.types.upper_bound(ty), Type::Intersection(_))
    }

    pub fn handle_kind(&self, method: MemberRef, flags: Flags) -> HandleKind {
        let dispatch = match flags {
            _ if flags.is_static() => Dispatch::Static,
            _ if flags.is_private() && self.options.target < NESTMATE_LAMBDA_RELEASE => {
                Dispatch::Special
            }
            _ => Dispatch::Virtual,
        };
        match (dispatch, method.kind) {
            (Dispatch::Static, _) => HandleKind::InvokeStatic,
            (Dispatch::Special, _) => HandleKind::InvokeSpecial,
            (_, MemberKind::InterfaceMethod) => HandleKind::InvokeInterface,
            _ => HandleKind::InvokeVirtual,
        }
    }

    /// Whether a handle to the method itself will do.
    fn has_handle(&self, reference: &MethodReference, method: &Method) -> bool {
        let (current, owner) = (self.class.symbol(), method.owner);
        let site = match &reference.receiver {
            Receiver::Value(value) => value.ty,
            Receiver::Type(ty) => *ty,
            _ => return false,
        };
        let is_accessible = match method.flags.access() {
            Access::Private => owner == current || self.options.target >= NESTMATE_LAMBDA_RELEASE,
            Access::Protected => owner.package == current.package,
            _ => true,
        };
        let is_local = owner
            .enclosing_classes()
            .any(|class| matches!(class.outline().nesting, Nesting::Local | Nesting::Anonymous));
        let has_hidden_parameters =
            method.is_constructor() && (is_local || owner.outline().has_enclosing_instance);

        is_accessible
            && self.can_name(owner)
            && !has_hidden_parameters
            && reference.varargs_element.is_none()
            && (site.erasure().component().is_none() || method.name != names::CLONE)
            && !reference.function.parameters.iter().any(|&ty| self.is_intersection(ty))
    }

    fn reference_as_lambda(&mut self, reference: &'a MethodReference, expr: &typed::Expr) -> Expr {
        let (at, function) = (At(expr.position), reference.function);
        let mut setup = Vec::new();
        let is_unbound = matches!(reference.receiver, Receiver::Type(_))
            && reference.method.is_some_and(|it| !it.is_constructor() && !it.flags.is_static());
        let fixed =
            reference.parameters.len().saturating_sub(reference.varargs_element.iter().len());
        let (mut parameters, mut arguments, mut receiver) = (Vec::new(), Vec::new(), None);
        for (place, &ty) in function.parameters.iter().enumerate() {
            let index = place.checked_sub(usize::from(is_unbound));
            let element = reference.varargs_element.filter(|_| index >= Some(fixed));
            let name = match index {
                None => String::from(BOUND_RECEIVER),
                Some(index) if element.is_some() => format!("xva${index}"),
                Some(index) => format!("x${index}"),
            };
            let ty = element.unwrap_or(ty);
            let parameter = self.new_variable(Some(Name::new(&name)), ty.erasure());
            parameters.push(parameter);
            let value = at.local(parameter, ty.erasure());
            match index {
                Some(index) => {
                    // A constructor's arguments are cast to its parameters before inference.
                    let constructor = reference.method.filter(|method| method.is_constructor());
                    let declared =
                        constructor.map_or(reference.parameters, |method| method.parameters);
                    let wanted = element.or(declared.get(index).copied());
                    arguments.push(self.coerce(
                        value,
                        ty,
                        wanted.unwrap_or(Type::Int).erasure(),
                        at,
                    ));
                }
                None => receiver = Some(value),
            }
        }
        pack_varargs(&mut arguments, fixed, reference.varargs_element, at);
        let value = match reference.method {
            None => at.expr(ExprKind::NewArray(arguments), reference.result.erasure()),
            Some(constructor) if constructor.is_constructor() => {
                arguments.splice(..0, self.implicit_outer(constructor.owner, at));
                let target = self.complete_arguments(constructor, &mut arguments, at);
                at.expr(ExprKind::New(target, arguments), constructor.owner.erasure())
            }
            Some(method) => {
                let selection =
                    self.reference_receiver(reference, method, receiver, &mut setup, at);
                self.invoke(method, selection, arguments, at)
            }
        };
        let statements = vec![self.finish_lambda(value, reference.result, &function, at)];
        let body = ClosureBody::Lambda(parameters, Block { statements, ..Block::default() });
        at.after(setup, self.closure(function, body, expr))
    }

    /// A bound receiver is evaluated once, by a statement added to `setup`.
    fn reference_receiver(
        &mut self,
        reference: &'a MethodReference,
        method: &Method,
        unbound: Option<Expr>,
        setup: &mut Vec<Stmt>,
        at: At,
    ) -> Selection {
        match (&reference.receiver, unbound) {
            (Receiver::Type(ty), Some(object)) => {
                let class = self.referenced_class(method, *ty);
                let selection = self.select_from(object, class.erasure(), class);
                let is_in_object = class == self.types.known.object
                    && selection.site.class().is_some_and(Class::is_interface);
                Selection {
                    site: if is_in_object { class.erasure() } else { selection.site },
                    ..selection
                }
            }
            (Receiver::Value(source), _) => {
                let value = checked_unless_this(self.typed_value(source), source);
                let ty = source.ty.erasure();
                let variable = self.named_temporary(BOUND_RECEIVER, source.ty);
                self.bound_receivers.insert(variable, source.constant);
                setup.push(at.declare(variable, value));
                self.select_from(at.local(variable, ty), ty, method.owner)
            }
            (receiver, _) => self.select(receiver, method.owner, method.flags, at),
        }
    }
}
