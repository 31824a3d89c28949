//! Method calls, and what a field or a method is selected from.

use super::assignment::after_discarding;
use super::conversion::cast_if_needed;
use crate::backend::ir::{At, Dispatch, Expr, ExprKind, MemberRef};
use crate::backend::lower::Lowerer;
use crate::model::symbols::{Class, Flags, Method, Type, is_erased_subtype};
use crate::semantics::typed::{self, Invocation, Receiver};
use clinit_grammar::names;

/// A lowered receiver.
pub struct Selection {
    /// For a static member, an expression that is only evaluated.
    pub object: Option<Expr>,
    /// The qualifying type (JLS 13.1), erased.
    pub site: Type,
    pub kind: SelectionKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SelectionKind {
    /// A simple name or a type name.
    Named,
    Value,
    /// `super` or `I.super`.
    Super,
    /// `C.super`, with that class.
    SuperOf(&'static Class),
}

impl Selection {
    pub fn is_super(&self) -> bool {
        matches!(self.kind, SelectionKind::Super | SelectionKind::SuperOf(_))
    }
}

impl<'a> Lowerer<'a> {
    /// `owner` and `flags` are those of the member.
    pub fn select(
        &mut self,
        receiver: &'a Receiver,
        owner: &'static Class,
        flags: Flags,
        at: At,
    ) -> Selection {
        let named = |object, site| Selection { object, site, kind: SelectionKind::Named };
        match receiver {
            Receiver::Implicit(class) if !flags.is_static() => {
                named(Some(self.instance_of_class(class, at)), class.erasure())
            }
            Receiver::Implicit(class) if *class != self.class.symbol() => {
                named(None, owner.erasure())
            }
            Receiver::Implicit(class) | Receiver::Imported(class) => named(None, class.erasure()),
            Receiver::Type(ty) if is_erased_subtype(ty.erasure(), owner.erasure()) => {
                named(None, ty.erasure())
            }
            // A member of a type variable's further bound.
            Receiver::Type(_) => named(None, owner.erasure()),
            Receiver::Value(value) => {
                let object = self.value(value);
                self.select_from(object, value.ty, owner)
            }
            Receiver::Super(it) => Selection {
                object: (!flags.is_static() || it.names_class)
                    .then(|| self.instance_of_class(it.of, at)),
                site: it.ty.erasure(),
                kind: if it.names_class {
                    SelectionKind::SuperOf(it.of)
                } else {
                    SelectionKind::Super
                },
            },
        }
    }

    /// `ty` is the type that the checker gave `object`.
    pub fn select_from(&self, object: Expr, ty: Type, owner: &'static Class) -> Selection {
        let mut object = cast_if_needed(object, ty.erasure());
        if !is_erased_subtype(object.ty, owner.erasure()) {
            object = cast_if_needed(object, owner.erasure());
        }
        let site = if owner == self.types.known.object && self.is_intersection(ty) {
            owner.erasure()
        } else {
            object.ty
        };
        Selection { site, object: Some(object), kind: SelectionKind::Value }
    }

    pub fn call(&mut self, call: &'a typed::Call, at: At) -> Expr {
        let method = call.invocation.method;
        // javac takes the arguments first, which shows in how it numbers accessors and classes.
        let arguments = self.arguments(&call.invocation, at);
        let selection =
            self.select(&call.receiver, method.owner, method.flags, At(call.name_position));
        let mut value = self.invoke(method, selection, arguments, at);
        if let ExprKind::Invoke(_, reference, _) = &mut value.kind
            && self.is_polymorphic(method)
        {
            reference.occurrence = self.polymorphic_calls.occurrence(&call.invocation, at.0);
        }
        value
    }

    pub fn arguments(&mut self, invocation: &'a Invocation, at: At) -> Vec<Expr> {
        let Invocation { parameters, varargs_element, arguments, .. } = invocation;
        let fixed = parameters.len() - usize::from(varargs_element.is_some());
        // There is room for a receiver.
        let mut values = Vec::with_capacity(arguments.len() + 1);
        for (index, argument) in arguments.iter().enumerate() {
            let target =
                varargs_element.filter(|_| index >= fixed).unwrap_or_else(|| parameters[index]);
            values.push(self.value_as(argument, target));
        }
        pack_varargs(&mut values, fixed, *varargs_element, at);
        values
    }

    pub fn invoke(
        &mut self,
        method: &'static Method,
        selection: Selection,
        mut arguments: Vec<Expr>,
        at: At,
    ) -> Expr {
        let is_static = method.flags.is_static();
        let (dispatch, reference) = match self.accessor_host(method.owner, method.flags, &selection)
        {
            Some(host) => (Dispatch::Static, self.method_accessor(method, host, &selection)),
            None => {
                let is_super = selection.is_super();
                (self.dispatch(method, is_super), self.method_ref(method, selection.site, at))
            }
        };
        let mut object = selection.object;
        if let Some(receiver) = object.take_if(|_| !is_static) {
            arguments.insert(0, receiver);
        }
        let call =
            at.expr(ExprKind::Invoke(dispatch, reference, arguments), method.result.erasure());
        after_discarding(object, call)
    }

    pub fn dispatch(&self, method: &Method, is_super: bool) -> Dispatch {
        if method.flags.is_static() {
            Dispatch::Static
        } else if is_super || method.flags.is_private() && !self.options.has_nestmates() {
            Dispatch::Special
        } else {
            Dispatch::Virtual
        }
    }

    /// Names a method through its qualifying type (JLS 13.1).
    pub fn method_ref(&self, method: &Method, site: Type, at: At) -> MemberRef {
        let through = |owner| MemberRef::method(owner, method.name, method.descriptor());
        match site.class() {
            None if method.name == names::CLONE => MemberRef::array_clone(site),

            Some(class) if method.owner != self.types.known.object => through(class),
            Some(class) if class.is_interface() => {
                let is_declared = redeclaring_interface(class, method).is_some();
                MemberRef { occurrence: (!is_declared).then_some(at.0), ..through(class) }
            }
            _ => through(method.owner),
        }
    }
}

/// Moves all but the first `fixed` values into an array (JLS 15.12.4.2).
pub fn pack_varargs(values: &mut Vec<Expr>, fixed: usize, element: Option<Type>, at: At) {
    if let Some(element) = element {
        let elements = values.split_off(fixed);
        values.push(at.expr(ExprKind::ArrayLiteral(elements), Type::array_of(element.erasure())));
    }
}

/// The superinterface of an interface that declares a method of `Object` again.
pub fn redeclaring_interface(class: &'static Class, method: &Method) -> Option<&'static Class> {
    let mut above =
        class.ancestors().iter().copied().filter(|it| class.is_interface() && it.is_interface());
    above.find(|it| {
        it.members().methods_named(method.name).iter().any(|it| it.parameters == method.parameters)
    })
}
