//! Constructors and their calls, with the parameters that the source does not show: an enum
//! constant's name and ordinal or an enclosing instance first, and captured variables last.

use super::layout::outer_field;
use super::method::constructor_call_in;
use crate::backend::emit::signature::method_is_generic;
use crate::backend::ir::{
    self, At, Dispatch, Expr, ExprKind, Listing, MemberRef, Parameter, ParameterFlags, Stmt,
    method_descriptor,
};
use crate::backend::lower::Lowerer;
use crate::model::symbols::{Flags, Method, Nesting, Type};
use crate::semantics::typed::{self, LocalId, MethodBody};
use clinit_grammar::ast::TypeRefKind;
use clinit_grammar::{Name, names};

#[derive(Clone, Copy)]
pub struct ConstructorState {
    /// The parameter that holds the enclosing instance.
    pub outer: Option<LocalId>,
    name_and_ordinal: Option<[LocalId; 2]>,
    /// `this(...)` or `super(...)` has yet to return.
    is_early: bool,
}

/// A constructor that calls `super(...)`, and so runs the instance initializers.
pub struct InitialConstructor {
    /// Among the methods of its class.
    pub index: usize,
    pub outer: Option<LocalId>,
    pub start: At,
    pub is_implicit: bool,
}

impl<'a> Lowerer<'a> {
    pub fn is_early(&self) -> bool {
        self.body.constructor.is_some_and(|constructor| constructor.is_early)
    }

    /// Adds the hidden parameters to the declared ones.
    pub fn begin_constructor(&mut self, parameters: &mut Vec<Parameter>) -> ConstructorState {
        let (class, layout) = (self.class.symbol(), self.class.layout);
        let is_early = class.superclass().is_some();
        let mut state = ConstructorState { outer: None, name_and_ordinal: None, is_early };
        if class.flags().contains(Flags::ENUM) {
            let hidden = [("$enum$name", self.types.string()), ("$enum$ordinal", Type::Int)]
                .map(|(name, ty)| self.parameter(Name::new(name), ty, ParameterFlags::SYNTHETIC));
            state.name_and_ordinal = Some(hidden.map(|parameter| parameter.variable));
            parameters.splice(..0, hidden);
        } else if let Some(outer) = layout.outer {
            let origin = match class.flags().is_private() {
                true => ParameterFlags::SYNTHETIC,
                false => ParameterFlags::MANDATED,
            };
            let name = Name::new(outer_field(class, outer).name.as_str().trim_end_matches('$'));
            let mut parameter =
                self.parameter(name, outer.erasure(), ParameterFlags::FINAL | origin);
            if parameter.listing == Listing::Generic {
                parameter.listing = Listing::Erased;
            }
            state.outer = Some(parameter.variable);
            parameters.insert(0, parameter);
        }
        parameters.extend(layout.captures.iter().map(|capture| Parameter {
            variable: capture.variable,
            ty: capture.ty,
            name: capture.field.name,
            flags: ParameterFlags::FINAL | ParameterFlags::SYNTHETIC,
            listing: Listing::Hidden,
        }));
        state
    }

    /// An anonymous constructor has the parameters of the one that it calls.
    pub fn inherit_parameter_names(
        &mut self,
        constructor: &MethodBody,
        parameters: &mut [Parameter],
    ) {
        let Some(call) = constructor.body.as_ref().and_then(constructor_call_in) else { return };
        let inherited = call.invocation.method;
        let declared = self.declared_parameters(inherited);
        let passed_on = parameters.iter_mut().skip(usize::from(call.outer.is_some()));
        for (parameter, (name, is_final)) in passed_on.zip(declared) {
            parameter.name = name;
            parameter.flags.set(ParameterFlags::FINAL, is_final);
            self.variables[parameter.variable.0 as usize].name = Some(name);
        }
    }

    /// The types in a constructor's descriptor.
    pub fn constructor_parameters(&self, constructor: &Method) -> Vec<Type> {
        let layout = self.layouts.of(constructor.owner);
        let mut types = match constructor.owner.flags().contains(Flags::ENUM) {
            true => vec![self.types.string(), Type::Int],
            false => layout.outer.iter().map(|outer| outer.erasure()).collect(),
        };
        types.extend(constructor.parameters.iter().map(|parameter| parameter.erasure()));
        types.extend(layout.captures.iter().map(|capture| capture.ty));
        types
    }

    /// Adds the arguments that follow the declared ones, and returns the constructor to call.
    pub fn complete_arguments(
        &mut self,
        constructor: &'static Method,
        arguments: &mut Vec<Expr>,
        at: At,
    ) -> MemberRef {
        self.lay_out_member(constructor.owner);
        for capture in self.layouts.of(constructor.owner).captures {
            arguments.push(self.captured_argument(capture.variable, at));
        }
        let tag = self.constructor_tag(constructor);
        arguments.extend(tag.map(|_| at.null()));
        let types = self.constructor_parameters(constructor).into_iter().chain(tag);
        MemberRef::method(constructor.owner, names::INIT, method_descriptor(types, Type::Void))
    }

    /// An enclosing instance that the source names.
    fn explicit_outer(&mut self, outer: &'a typed::Expr) -> Expr {
        let value = self.typed_value(outer);
        let value = checked_for_null(value, outer);
        self.note_null_check(&value);
        value
    }

    /// `leading` has the name and the ordinal of an enum constant.
    pub fn new_object(
        &mut self,
        new: &'a typed::New,
        expr: &typed::Expr,
        mut leading: Vec<Expr>,
    ) -> Expr {
        let (at, constructor) = (At(expr.position), new.invocation.method);
        if let Some(body) = &new.body {
            let class = new.syntax.map(|syntax| syntax.class.kind);
            let has_diamond = matches!(class, Some(TypeRefKind::Parameterized(_, [])));
            self.lay_out(body, !has_diamond && !body.symbol.supertypes().interfaces.is_empty());
        }
        let mut arguments = self.arguments(&new.invocation, at);
        if new.outer.is_none() || new.body.is_some() {
            leading.extend(self.implicit_outer(constructor.owner, at));
        }
        leading.extend(new.outer.as_ref().map(|outer| match new.body {
            Some(_) => checked_unless_this(self.typed_value(outer), outer),
            None => self.explicit_outer(outer),
        }));
        arguments.splice(..0, leading);
        let reference = self.complete_arguments(constructor, &mut arguments, at);
        if let Some(body) = &new.body {
            self.lower_class(body, new.syntax.map(|syntax| syntax.class));
        }
        at.expr(ExprKind::New(reference, arguments), constructor.owner.erasure())
    }

    pub fn constructor_call(
        &mut self,
        call: &'a typed::ConstructorCall,
        expr: &typed::Expr,
    ) -> Expr {
        let (at, constructor) = (At(expr.position), call.invocation.method);
        let mut leading = vec![self.this(at)];
        let mut arguments = match constructor.owner == self.types.known.enum_class {
            true => Vec::new(),
            false => self.arguments(&call.invocation, at),
        };
        let hidden = self.body.constructor.and_then(|state| state.name_and_ordinal);
        leading.extend(hidden.into_iter().flatten().map(|it| at.local(it, self.erased_type(it))));
        leading.extend(match &call.outer {
            Some(outer) => Some(self.explicit_outer(outer)),
            None => self.implicit_outer(constructor.owner, at),
        });
        arguments.splice(..0, leading);
        let reference = self.complete_arguments(constructor, &mut arguments, at);
        if let Some(state) = &mut self.body.constructor {
            state.is_early = false;
        }
        at.expr(ExprKind::Invoke(Dispatch::Special, reference, arguments), Type::Void)
    }

    /// Called when it is known whether the class keeps its enclosing instance.
    pub fn complete_constructor(
        &mut self,
        constructor: &InitialConstructor,
        outer_field: Option<MemberRef>,
        initializers: Vec<Stmt>,
    ) {
        let at = constructor.start;
        let this = self.this(at);
        let store = |field, value: Expr| at.store(at.field(this.clone(), field, value.ty), value);
        let captures = self.class.layout.captures.iter();
        let mut prologue: Vec<_> =
            captures.map(|it| store(it.field, at.local(it.variable, it.ty))).collect();
        if let Some(parameter) = constructor.outer {
            let checks_for_null = self.options.target >= 25;
            let mut outer = at.local(parameter, self.erased_type(parameter));
            if checks_for_null {
                outer = at.null_check(outer);
                self.note_null_check(&outer);
            }
            match outer_field {
                Some(field) => prologue.push(store(field, outer)),
                None if checks_for_null => prologue.push(at.run(outer)),
                None => {}
            }
        }
        let runs_only_initializers =
            constructor.is_implicit && prologue.is_empty() && !initializers.is_empty();
        let end = runs_only_initializers.then(|| self.end_of_default_constructor()).flatten();
        let Some(body) = &mut self.class.lowered.methods[constructor.index].body else { return };
        body.end = end.or(body.end);
        let after_call =
            body.statements.iter().position(is_constructor_call).map_or(0, |it| it + 1);
        body.statements.splice(after_call..after_call, initializers);
        let before_call = after_call.saturating_sub(1);
        body.statements.splice(before_call..before_call, prologue);
    }

    /// A `Signature` also tells reflection which parameters are declared.
    pub fn constructor_has_signature(&self, constructor: &Method) -> bool {
        let (class, layout) = (constructor.owner, self.class.layout);
        (class.outline().nesting != Nesting::Anonymous || layout.names_interface)
            && (class.is_enum() || !layout.captures.is_empty() || method_is_generic(constructor))
    }
}

fn is_constructor_call(statement: &Stmt) -> bool {
    let ir::StmtKind::Expression(expr) = &statement.kind else { return false };
    let call =
        if let ExprKind::Annotated(annotated) = &expr.kind { &annotated.value } else { expr };
    matches!(call.kind, ExprKind::Invoke(_, method, _) if method.name == names::INIT)
}

/// Checks `value` for `null`, unless its source shows that it is not.
pub fn checked_for_null(value: Expr, source: &typed::Expr) -> Expr {
    match source.kind {
        typed::ExprKind::New(_) => value,
        typed::ExprKind::This | typed::ExprKind::QualifiedThis(_)
            if matches!(value.kind, ExprKind::This) =>
        {
            value
        }
        _ if source.constant.is_some() => value,
        _ => At(source.position).null_check(value),
    }
}

/// Where the value goes into a temporary or an anonymous class, `C.this` is not checked either.
pub fn checked_unless_this(value: Expr, source: &typed::Expr) -> Expr {
    match source.kind {
        typed::ExprKind::QualifiedThis(_) => value,
        _ => checked_for_null(value, source),
    }
}
