//! The bodies of accessors, and the constructors that stand in for private ones.

use super::accessor::{Accessed, Accessors, Family, MemberUse, Operation};
use super::layout::is_in_code;
use crate::backend::ir::{self, At, CompoundAssign, Dispatch, Expr, ExprKind, MemberRef, Role};
use crate::backend::lower::NestLowerer;
use crate::backend::lower::code::conversion::convert;
use crate::model::symbols::{Class, Method, Type};
use crate::model::types::erase_all;
use clinit_grammar::names;
use ristretto_classfile::MethodAccessFlags;

impl NestLowerer<'_> {
    /// The type of the extra parameter of the constructor that `current` calls for a private one.
    pub fn constructor_tag(
        &mut self,
        constructor: &'static Method,
        current: &'static Class,
    ) -> Option<Type> {
        let owner = constructor.owner;
        if !constructor.flags.is_private() || owner == current || self.cx.options.has_nestmates() {
            return None;
        }
        if is_in_code(owner) {
            self.accessors.opened.push((owner, self.layouts.descriptor(constructor)));
            return None;
        }
        let used = self.accessors.use_of(Accessed::Method(constructor), owner, None);
        self.accessors.request(used, Operation::Read);
        Some(self.helpers.tag_class(self.cx).erasure())
    }

    /// Called once all classes are lowered.
    pub fn add_accessors(&mut self) {
        let Accessors { requested, opened, uses_before_enum, .. } =
            std::mem::take(&mut self.accessors);
        for (owner, descriptor) in opened {
            let class = self.finished.iter_mut().filter(|class| class.symbol == owner);
            for method in class.flat_map(|class| &mut class.methods) {
                if method.name == names::INIT && method.descriptor() == descriptor {
                    method.flags -= MethodAccessFlags::PRIVATE;
                }
            }
        }
        let mut requested = Vec::from_iter(requested);
        requested.sort_by_key(|(name, (used, _))| (used.order, *name));
        for ((number, code), (MemberUse { family, order }, operation)) in requested {
            let Some(host) = self.finished.iter().position(|class| class.symbol == family.host)
            else {
                continue;
            };
            let precedes_enum =
                uses_before_enum.get(family.host).is_some_and(|&uses| order <= uses);
            let (role, at) =
                (Role::Accessor { number, code, precedes_enum }, At(self.finished[host].position));
            let method = match family.member {
                Accessed::Method(target) if target.is_constructor() => {
                    self.access_constructor(target, role, at)
                }
                _ => self.accessor(family, operation, role, at),
            };
            self.finished[host].methods.push(method);
        }
    }

    fn accessor(&mut self, family: Family, operation: Operation, role: Role, at: At) -> ir::Method {
        let (types, result) = family.types(operation);
        let parameters = self.variables.numbered_parameters(&types);
        let mut values = Vec::from_iter(parameters.iter().map(|parameter| at.parameter(parameter)));
        let site = family.super_type.unwrap_or(family.host.erasure());
        let mut method =
            at.method(role, MethodAccessFlags::STATIC, family.name(operation), parameters, result);
        let value = match family.member {
            Accessed::Method(target) => {
                method.throws = erase_all(target.throws).to_vec();
                let dispatch = self.cx.dispatch(target, family.super_type.is_some());
                let call = ExprKind::Invoke(dispatch, self.method_ref(target, site, at), values);
                at.expr(call, result)
            }
            Accessed::Field(field) => {
                let reference =
                    MemberRef::field(site.class().unwrap_or(field.owner), field.name, result);
                let variable = if field.flags.is_static() {
                    at.read_static(reference, result)
                } else {
                    at.field(values.remove(0), reference, result)
                };
                operate(variable, operation, values.pop(), at)
            }
        };
        method.returning(value)
    }

    fn access_constructor(
        &mut self,
        constructor: &'static Method,
        role: Role,
        at: At,
    ) -> ir::Method {
        let mut types = self.layouts.constructor_parameters(constructor);
        types.push(self.helpers.tag_class(self.cx).erasure());
        let parameters = self.variables.numbered_parameters(&types);
        let mut arguments = vec![at.expr(ExprKind::This, constructor.owner.erasure())];
        arguments
            .extend(parameters[..types.len() - 1].iter().map(|parameter| at.parameter(parameter)));
        let target =
            MemberRef::method(constructor.owner, names::INIT, self.layouts.descriptor(constructor));
        let method = at
            .method(role, MethodAccessFlags::empty(), names::INIT, parameters, Type::Void)
            .returning(at.expr(ExprKind::Invoke(Dispatch::Special, target, arguments), Type::Void));
        ir::Method { throws: erase_all(constructor.throws).to_vec(), ..method }
    }
}

fn operate(target: Expr, operation: Operation, value: Option<Expr>, at: At) -> Expr {
    let ty = target.ty;
    match (operation, value) {
        (Operation::Increment(step), _) => at.expr(ExprKind::Increment(step, Box::new(target)), ty),
        (Operation::Write, Some(value)) => at.assign(target, value),
        (Operation::Append, Some(it)) => at.expr(ExprKind::Append(Box::new(target), vec![it]), ty),
        (Operation::LongShift(operator, operand_type), Some(distance)) => {
            let operation = Operation::Compound(operator, operand_type);
            operate(target, operation, Some(convert(distance, Type::Int)), at)
        }
        (Operation::Compound(operator, operand_type), Some(value)) => {
            let operand_type = if operand_type == Type::Boolean { Type::Int } else { operand_type };
            let assignment = CompoundAssign { operator, operand_type, target, value };
            at.expr(ExprKind::CompoundAssign(Box::new(assignment)), ty)
        }
        _ => target,
    }
}
