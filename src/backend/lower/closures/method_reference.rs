//! Method references (JLS 15.13), as closures.
//!
//! One becomes a lambda wherever a method handle cannot do all that it needs.

use crate::backend::emit::Options;
use crate::backend::ir::{
    At, Block, ClosureBody, Expr, ExprKind, HandleKind, MemberKind, MemberRef, Stmt,
};
use crate::backend::lower::classes::layout::is_in_code;
use crate::backend::lower::code::CodeLowerer;
use crate::backend::lower::code::call::{Selection, pack_varargs, redeclaring_interface};
use crate::backend::lower::code::conversion::cast_if_needed;
use crate::backend::lower::code::creation::{checked_for_null, checked_unless_this};
use crate::backend::lower::variables::BOUND_RECEIVER;
use crate::model::symbols::{Access, Class, Flags, Method, Type};
use crate::semantics::typed::{self, MethodReference, Receiver};
use clinit_grammar::{Name, names};

/// From here on, the class of a lambda joins the nest, and so can call its private methods.
const NESTMATE_LAMBDA_RELEASE: u8 = 15;

/// For a method that is no constructor.
pub fn handle_kind(method: MemberRef, flags: Flags, options: &Options) -> HandleKind {
    match method.kind {
        _ if flags.is_static() => HandleKind::InvokeStatic,
        _ if flags.is_private() && options.target < NESTMATE_LAMBDA_RELEASE => {
            HandleKind::InvokeSpecial
        }
        MemberKind::InterfaceMethod => HandleKind::InvokeInterface,
        _ => HandleKind::InvokeVirtual,
    }
}

impl<'a> CodeLowerer<'a, '_> {
    pub fn method_reference(&mut self, reference: &'a MethodReference, expr: &typed::Expr) -> Expr {
        let Some(method) = reference.method.filter(|method| self.has_handle(reference, method))
        else {
            return self.reference_as_lambda(reference, expr);
        };
        let (receiver, site) = match &reference.receiver {
            Receiver::Value(value) => {
                let owner = method.owner.erasure();
                let ty = if self.cx.is_intersection(value.ty) { owner } else { value.ty };
                let object = cast_if_needed(self.value_as(value, ty), owner);
                let object = checked_for_null(object, value);
                self.nest.stale.note_null_check(&object);
                (Some(object), value.ty)
            }
            Receiver::Type(ty) => (None, *ty),
            _ => (None, method.owner.erasure()),
        };
        let site = self.referenced_class(method, site);
        let target = self.nest.method_ref(method, site.erasure(), At(expr.position));
        self.nest.traces.duplicates.note_reference(reference, target, expr.position);
        let kind = if method.is_constructor() {
            HandleKind::NewInvokeSpecial
        } else {
            handle_kind(target, method.flags, self.cx.options)
        };
        self.closure(reference.function, ClosureBody::Handle(kind, target, receiver), expr)
    }

    /// The class in which a reference names its method. An interface has those of `Object` too.
    fn referenced_class(&self, method: &Method, qualifier: Type) -> &'static Class {
        let is_inherited =
            method.owner == self.cx.types.known.object && !self.cx.is_intersection(qualifier);
        match qualifier.erasure().class().filter(|class| is_inherited && class.is_interface()) {
            Some(class) => redeclaring_interface(class, method).unwrap_or(class),
            None => method.owner,
        }
    }

    /// Whether a handle to the method itself will do.
    fn has_handle(&self, reference: &MethodReference, method: &Method) -> bool {
        let (current, owner) = (self.class.symbol, method.owner);
        let site = match &reference.receiver {
            Receiver::Value(value) => value.ty,
            Receiver::Type(ty) => *ty,
            _ => return false,
        };
        let is_accessible = match method.flags.access() {
            Access::Private => {
                owner == current || self.cx.options.target >= NESTMATE_LAMBDA_RELEASE
            }
            Access::Protected => owner.package == current.package,
            _ => true,
        };
        let has_hidden_parameters = method.is_constructor()
            && (is_in_code(owner) || owner.outline().has_enclosing_instance);

        is_accessible
            && self.can_name(owner)
            && !has_hidden_parameters
            && reference.varargs_element.is_none()
            && (site.erasure().component().is_none() || method.name != names::CLONE)
            && !reference.function.parameters.iter().any(|&ty| self.cx.is_intersection(ty))
    }

    fn reference_as_lambda(&mut self, reference: &'a MethodReference, expr: &typed::Expr) -> Expr {
        let (at, function) = (At(expr.position), reference.function);
        let mut setup = Vec::new();
        let is_unbound = matches!(reference.receiver, Receiver::Type(_))
            && reference
                .method
                .is_some_and(|method| !method.is_constructor() && !method.flags.is_static());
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
            let parameter = self.nest.variables.add(Some(Name::new(&name)), ty.erasure());
            parameters.push(parameter);
            let value = at.local(parameter, ty.erasure());
            match index {
                Some(index) => {
                    // A constructor's arguments are cast to its parameters before inference.
                    let constructor = reference.method.filter(|method| method.is_constructor());
                    let declared =
                        constructor.map_or(reference.parameters, |method| method.parameters);
                    let wanted = element.or(declared.get(index).copied());
                    let wanted = wanted.unwrap_or(Type::Int).erasure();
                    arguments.push(self.cx.coerce(value, ty, wanted, at));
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
        let statement = match function.result {
            Type::Void => at.run(value),
            result => at.finish_with(self.cx.coerce(value, reference.result, result.erasure(), at)),
        };
        let body = ClosureBody::Lambda(parameters, Block::of(vec![statement]));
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
                let is_in_object = class == self.cx.types.known.object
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
                self.nest.variables.bound_receivers.insert(variable, source.constant);
                setup.push(at.declare(variable, value));
                self.select_from(at.local(variable, ty), ty, method.owner)
            }
            (receiver, _) => self.select(receiver, method.owner, method.flags, at),
        }
    }
}
