//! Questions that take the rules of types. Relation.java writes the types.

use super::World;
use super::wire::{Reader, Topic};
use crate::model::symbols::{ClassType, Method, Type, TypeVariable, VariableOrigin, Wildcard};
use crate::model::types::{Signature, Types, is_inherited_in};
use clinit_grammar::{arena, names};

pub fn decide(topic: Topic, mut request: Reader, world: &World) -> Option<bool> {
    let types = Types::new(world.symbols);
    match topic {
        Topic::Relate => TypeReader { request, world, variables: Vec::new() }.relate(&types),
        Topic::IsFunctional => Some(types.function_methods(world.class(request.text()?)).is_some()),
        _ => overrides(request, world, &types),
    }
}

fn overrides(mut request: Reader, world: &World, types: &Types) -> Option<bool> {
    let origin = world.class(request.text()?);
    let mut method = || -> Option<Option<&'static Method>> {
        let methods = world.class(request.text()?).members().methods;
        Some(methods.get(request.number()? as usize).copied())
    };
    let (Some(overrider), Some(other)) = (method()?, method()?) else { return Some(false) };
    let is_member = origin.is_subclass_of(other.owner)
        && is_inherited_in(other.flags.access(), other.owner, origin);
    // Only a method with a body in a class can implement another on behalf of its heir.
    let may_serve_heir = !overrider.owner.is_interface() && origin.is_subclass_of(overrider.owner);
    let site = if may_serve_heir { origin } else { overrider.owner };
    Some(is_member && overrider != other && types.overrides(overrider, other, site))
}

struct TypeReader<'a> {
    request: Reader<'a>,
    world: &'a World,
    /// Made anew for each question, since only their bounds matter.
    variables: Vec<&'static TypeVariable>,
}

impl TypeReader<'_> {
    /// The request starts with a constant of `Relation`.
    fn relate(&mut self, types: &Types) -> Option<bool> {
        const SAME_METHOD: u8 = 4;
        let relation = self.request.tag()?;
        if relation >= SAME_METHOD {
            let (first, second) = (self.signature()?, self.signature()?);
            return Some(if relation == SAME_METHOD {
                types.has_same_signature(&first, &second)
                    && types.is_same(first.result, second.adapted_to(&first).result)
            } else {
                types.is_subsignature(&first, &second)
            });
        }
        let (first, second) = (self.ty()?, self.ty()?);
        Some(match relation {
            0 => types.is_same(first, second),
            1 => types.is_subtype(first, second),
            2 => types.is_assignable(first, None, second),
            _ => types.contains(first, second),
        })
    }

    fn signature(&mut self) -> Option<Signature> {
        let as_variable = |ty: &Type| if let Type::Variable(it) = ty { Some(*it) } else { None };
        let variables = Vec::from_iter(self.types()?.iter().filter_map(as_variable));
        let (type_parameters, parameters) = (arena::copy(&variables), self.types()?);
        Some(Signature { type_parameters, parameters, result: self.ty()?, throws: &[] })
    }

    fn types(&mut self) -> Option<&'static [Type]> {
        let all = (0..self.request.number()?).map(|_| self.ty());
        Some(arena::copy(&all.collect::<Option<Vec<_>>>()?))
    }

    fn ty(&mut self) -> Option<Type> {
        Some(match self.request.tag()? {
            b'Z' => Type::Boolean,
            b'B' => Type::Byte,
            b'S' => Type::Short,
            b'C' => Type::Char,
            b'I' => Type::Int,
            b'J' => Type::Long,
            b'F' => Type::Float,
            b'D' => Type::Double,
            b'V' => Type::Void,
            b'N' => Type::Null,
            b'L' => self.class_type()?,
            b'[' => Type::array_of(self.ty()?),
            b'T' => Type::Variable(self.variable()?),
            b'*' => Type::Wildcard(&Wildcard::Unbounded),
            b'+' => Type::wildcard(Wildcard::Extends(self.ty()?)),
            b'-' => Type::wildcard(Wildcard::Super(self.ty()?)),
            b'&' => Type::intersection(self.types()?),
            _ => Type::ERROR,
        })
    }

    fn class_type(&mut self) -> Option<Type> {
        let class = self.world.class(self.request.text()?);
        let arguments = self.types()?;
        let outer = if let &[Type::Class(outer)] = self.types()? { Some(outer) } else { None };
        // A type from an earlier round may name a class that a generated one has replaced.
        let fits = arguments.len() == class.type_parameters().len();
        Some(if fits {
            Type::Class(ClassType::new(class, arguments, outer))
        } else {
            class.erasure()
        })
    }

    fn variable(&mut self) -> Option<&'static TypeVariable> {
        if let Some(known) = self.variables.get(self.request.number()? as usize) {
            return Some(known);
        }
        let variable = TypeVariable::new(names::EMPTY, VariableOrigin::Method);
        self.variables.push(variable);
        variable.set_bounds(self.types()?);
        match self.ty()? {
            Type::Null => {}
            lower => variable.set_lower_bound(lower),
        }
        Some(variable)
    }
}
