//! Method calls, and what a field or a method is selected from.

use super::CodeLowerer;
use super::assignment::after_discarding;
use super::conversion::cast_if_needed;
use crate::backend::ir::{At, Dispatch, Expr, ExprKind, MemberRef};
use crate::backend::lower::NestLowerer;
use crate::backend::lower::classes::accessor::{Accessed, MemberUse, Operation};
use crate::model::symbols::{Class, Field, Flags, Method, Type, is_erased_subtype};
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
    Plain,
    /// `super` or `I.super`.
    Super,
    /// `C.super`, with that class.
    SuperOf(&'static Class),
}

impl Selection {
    pub fn plain(object: Option<Expr>, site: Type) -> Selection {
        Selection { object, site, kind: SelectionKind::Plain }
    }

    pub fn super_type(&self) -> Option<Type> {
        (self.kind != SelectionKind::Plain).then_some(self.site)
    }
}

impl<'a> CodeLowerer<'a, '_> {
    /// `owner` and `flags` are those of the member.
    pub fn select(
        &mut self,
        receiver: &'a Receiver,
        owner: &'static Class,
        flags: Flags,
        at: At,
    ) -> Selection {
        let named = Selection::plain;
        match receiver {
            Receiver::Implicit(class) if !flags.is_static() => {
                named(Some(self.instance_of_class(class, at)), class.erasure())
            }
            Receiver::Implicit(class) if *class != self.class.symbol => {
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
        let site = if owner == self.cx.types.known.object && self.cx.is_intersection(ty) {
            owner.erasure()
        } else {
            object.ty
        };
        Selection::plain(Some(object), site)
    }

    pub fn call(&mut self, call: &'a typed::Call, at: At) -> Expr {
        let method = call.invocation.method;
        // javac takes the arguments first, which shows in how it numbers accessors and classes.
        let arguments = self.arguments(&call.invocation, at);
        let selection =
            self.select(&call.receiver, method.owner, method.flags, At(call.name_position));
        let value = self.invoke(method, selection, arguments, at);
        if let ExprKind::Invoke(_, reference, _) = value.kind {
            self.nest.traces.duplicates.note_call(&call.invocation, reference, at.0);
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
        let (dispatch, reference) = match self
            .use_through_accessor(Accessed::Method(method), &selection)
        {
            Some(used) => (Dispatch::Static, self.nest.accessors.request(used, Operation::Read)),
            None => {
                let dispatch = self.cx.dispatch(method, selection.super_type().is_some());
                (dispatch, self.nest.method_ref(method, selection.site, at))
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

    /// `None` if this class may use the member itself.
    pub fn use_through_accessor(
        &mut self,
        member: Accessed,
        selection: &Selection,
    ) -> Option<MemberUse> {
        let (Accessed::Field(&Field { owner, flags, .. })
        | Accessed::Method(&Method { owner, flags, .. })) = member;
        let host = selection.accessor_host(self.class.symbol, owner, flags, self.cx)?;
        Some(self.nest.accessors.use_of(member, host, selection.super_type()))
    }
}

impl NestLowerer<'_> {
    /// Names a method through its qualifying type (JLS 13.1).
    pub fn method_ref(&mut self, method: &Method, site: Type, at: At) -> MemberRef {
        let through = |owner| MemberRef::method(owner, method.name, method.descriptor());
        match site.class() {
            None if method.name == names::CLONE => MemberRef::array_clone(site),
            Some(class) if method.owner != self.cx.types.known.object => through(class),
            Some(class) if class.is_interface() => {
                if redeclaring_interface(class, method).is_none() {
                    self.traces.duplicates.set_apart(through(class), at.0);
                }
                through(class)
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
    let mut above = class
        .ancestors()
        .iter()
        .copied()
        .filter(|above| class.is_interface() && above.is_interface());
    above.find(|interface| {
        let namesakes = interface.members().methods_named(method.name);
        namesakes.iter().any(|other| other.parameters == method.parameters)
    })
}
