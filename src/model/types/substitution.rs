//! Replacing type variables inside types (JLS 4.5.2), and searching types.

use crate::model::symbols::{ClassType, Type, TypeVariable, VariableOrigin, Wildcard};
use clinit_grammar::arena::{self, transient};
use smallvec::SmallVec;

pub type TypeList = SmallVec<[Type; 4]>;

/// Replaces type variables and inference variables. `None` means that nothing changed.
pub fn replace(ty: Type, with: &impl Fn(Type) -> Option<Type>) -> Option<Type> {
    match ty {
        Type::Variable(_) | Type::Inference(_) => with(ty),
        Type::Class(class) => replace_in_class(class, with).map(Type::Class),
        Type::Array(component) => Some(match replace(*component, with)? {
            Type::Wildcard(Wildcard::Extends(bound)) => {
                Type::wildcard(Wildcard::Extends(Type::array_of(*bound)))
            }
            wildcard @ Type::Wildcard(_) => wildcard,
            component => Type::array_of(component),
        }),
        Type::Wildcard(Wildcard::Extends(bound)) => Some(match replace(*bound, with)? {
            wildcard @ Type::Wildcard(Wildcard::Extends(_)) => wildcard,
            Type::Wildcard(_) => Type::Wildcard(&Wildcard::Unbounded),
            bound => Type::wildcard(Wildcard::Extends(bound)),
        }),
        Type::Wildcard(Wildcard::Super(bound)) => Some(match replace(*bound, with)? {
            wildcard @ Type::Wildcard(Wildcard::Super(_)) => wildcard,
            Type::Wildcard(_) => Type::Wildcard(&Wildcard::Unbounded),
            bound => Type::wildcard(Wildcard::Super(bound)),
        }),
        Type::Intersection(all) => replace_in_list(all.parts, with).map(Type::intersection),
        _ => None,
    }
}

pub fn replace_in_class(
    ty: &'static ClassType,
    with: &impl Fn(Type) -> Option<Type>,
) -> Option<&'static ClassType> {
    if !ty.has_variables() {
        return None;
    }
    let arguments = replace_in_list(ty.arguments, with);
    let outer = ty.outer.and_then(|outer| replace_in_class(outer, with));
    if arguments.is_none() && outer.is_none() {
        return None;
    }
    let (arguments, outer) = (arguments.unwrap_or(ty.arguments), outer.or(ty.outer));
    Some(transient(|| ClassType::new(ty.class, arguments, outer)))
}

pub fn replace_in_list(
    types: &[Type],
    with: &impl Fn(Type) -> Option<Type>,
) -> Option<&'static [Type]> {
    match *types {
        [] => return None,
        [only] => return Some(transient_list([replace(only, with)?])),
        [first, second] => {
            let (new_first, new_second) = (replace(first, with), replace(second, with));
            new_first.or(new_second)?;
            return Some(transient_list([
                new_first.unwrap_or(first),
                new_second.unwrap_or(second),
            ]));
        }
        _ => {}
    }
    let changed = |(index, &ty)| Some((index, replace(ty, with)?));
    let (first, replacement) = types.iter().enumerate().find_map(changed)?;
    let mut result = TypeList::from_slice(&types[..first]);
    result.push(replacement);
    result.extend(types[first + 1..].iter().map(|&ty| replace(ty, with).unwrap_or(ty)));
    Some(transient(|| arena::copy(&result)))
}

fn transient_list<const N: usize>(types: [Type; N]) -> &'static [Type] {
    transient(|| arena::alloc(types))
}

/// Whether `test` holds for a type variable or an inference variable inside `ty`.
pub fn mentions(ty: Type, test: &mut impl FnMut(Type) -> bool) -> bool {
    match ty {
        Type::Variable(_) | Type::Inference(_) => test(ty),
        Type::Class(class) if class.has_variables() => {
            class.arguments.iter().any(|&argument| mentions(argument, test))
                || class.outer.is_some_and(|outer| mentions(Type::Class(outer), test))
        }
        Type::Array(component) => mentions(*component, test),
        Type::Wildcard(Wildcard::Extends(bound) | Wildcard::Super(bound)) => mentions(*bound, test),
        Type::Intersection(all) => all.parts.iter().any(|&part| mentions(part, test)),
        _ => false,
    }
}

/// Replaces a class's type parameters and a list of other variables, all at once.
#[derive(Clone, Copy, Default)]
pub struct Substitution<'a> {
    pub class: Option<&'static ClassType>,
    pub from: &'a [&'static TypeVariable],
    pub to: &'a [Type],
}

impl<'a> Substitution<'a> {
    pub fn of_class(class: &'static ClassType) -> Substitution<'a> {
        Substitution { class: Some(class), from: &[], to: &[] }
    }

    pub fn new(from: &'a [&'static TypeVariable], to: &'a [Type]) -> Substitution<'a> {
        Substitution { class: None, from, to }
    }

    fn get(&self, ty: Type) -> Option<Type> {
        let Type::Variable(variable) = ty else { return None };
        if let Some(index) = self.from.iter().position(|&each| each == variable) {
            return self.to.get(index).copied();
        }
        let VariableOrigin::Class(owner, index) = variable.origin else { return None };
        let mut chain = std::iter::successors(self.class, |class| class.outer);
        let argument = *chain.find(|class| class.class == owner)?.arguments.get(index as usize)?;
        (!matches!(argument, Type::Variable(same) if same == variable)).then_some(argument)
    }

    fn is_empty(&self) -> bool {
        self.class.is_none() && self.from.is_empty()
    }

    #[inline]
    pub fn apply(&self, ty: Type) -> Type {
        if self.is_empty() { ty } else { replace(ty, &|each| self.get(each)).unwrap_or(ty) }
    }

    pub fn apply_to_class(&self, ty: &'static ClassType) -> &'static ClassType {
        replace_in_class(ty, &|each| self.get(each)).unwrap_or(ty)
    }

    #[inline]
    pub fn apply_to_all(&self, types: &'static [Type]) -> &'static [Type] {
        if self.is_empty() {
            return types;
        }
        replace_in_list(types, &|each| self.get(each)).unwrap_or(types)
    }
}

pub fn erase_all(types: &'static [Type]) -> &'static [Type] {
    if types.iter().all(|&ty| ty.erasure() == ty) {
        return types;
    }
    arena::collect(types.iter().map(|ty| ty.erasure()))
}

pub fn variables_as_types(variables: &[&'static TypeVariable]) -> TypeList {
    variables.iter().map(|&variable| Type::Variable(variable)).collect()
}

pub fn has_wildcards(ty: &ClassType) -> bool {
    ty.arguments.iter().any(|argument| matches!(argument, Type::Wildcard(_)))
        || ty.outer.is_some_and(has_wildcards)
}

/// The parts of an intersection, or else the type itself.
pub fn parts(ty: &Type) -> &[Type] {
    match ty {
        Type::Intersection(all) => all.parts,
        _ => std::slice::from_ref(ty),
    }
}

/// JLS 4.7
pub fn is_reifiable(ty: Type) -> bool {
    let is_unbounded = |argument: &Type| match argument {
        Type::Wildcard(Wildcard::Extends(Type::Class(bound))) => {
            bound.class == bound.class.package.symbols.known().object
        }
        other => matches!(other, Type::Wildcard(Wildcard::Unbounded)),
    };
    match ty {
        Type::Class(class) => {
            class.arguments.iter().all(is_unbounded)
                && class.outer.is_none_or(|outer| is_reifiable(Type::Class(outer)))
        }
        Type::Array(component) => is_reifiable(*component),
        Type::Variable(_) | Type::Intersection(_) | Type::Inference(_) => false,
        _ => true,
    }
}
