//! The synthetic methods through which a nested class uses a member that the JVM denies it: a
//! protected one of an outer class's superclass, `Outer.super.m()`, and before Java 11 a private one.

use super::method::{Rank, synthetic_method};
use crate::backend::emit::arithmetic_opcode;
use crate::backend::ir::{
    self, At, CompoundAssign, Dispatch, Expr, ExprKind, MemberRef, body_of, method_descriptor,
};
use crate::backend::lower::Lowerer;
use crate::backend::lower::code::assignment::after_discarding;
use crate::backend::lower::code::call::{Selection, SelectionKind};
use crate::backend::lower::code::conversion::convert;
use crate::model::symbols::{Class, Field, Flags, Method, Nesting, Type};
use crate::model::types::erase_all;
use clinit_grammar::ast::{BinaryOperator, IncrementOperator};
use clinit_grammar::{Name, names};
use ristretto_classfile::MethodAccessFlags;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Member {
    Field(&'static Field),
    Method(&'static Method),
}

/// The accessors of one member in one class.
struct Family {
    member: Member,
    host: &'static Class,
    /// The codes that end their names, each with its index among the requested accessors.
    codes: Vec<(u32, usize)>,
    /// The type whose member `super` selects.
    super_type: Option<Type>,
}

/// A use of a member: its family, and how many uses came before.
#[derive(Clone, Copy)]
struct Use {
    number: usize,
    order: usize,
}

#[derive(Default)]
pub struct Accessors {
    /// An index is the number in the accessors' names.
    families: Vec<Family>,
    numbers: FxHashMap<Member, usize>,
    /// Each accessor with its first use, which decides its place in the class file.
    requested: Vec<(Use, Operation)>,
    uses: usize,
    /// How many uses came before each enum. The accessors of those precede its `$values`.
    uses_before_enum: FxHashMap<&'static Class, usize>,
    /// The private constructors of local classes, which lose that flag instead.
    opened: Vec<(&'static Class, Name)>,
}

#[derive(Clone, Copy)]
pub struct FieldAccess {
    pub field: &'static Field,
    used: Use,
    /// The field's name, where its accessors are called.
    pub at: At,
}

#[derive(Clone, Copy)]
pub enum Operation {
    /// Also a call.
    Read,
    Write,
    Increment(IncrementOperator),
    /// With the type that it is done in.
    Compound(BinaryOperator, Type),
    /// A compound shift whose distance is a `long`.
    LongShift(BinaryOperator, Type),
    Append,
}

impl Accessors {
    pub fn enter_enum(&mut self, class: &'static Class) {
        self.uses_before_enum.insert(class, self.uses);
    }
}

impl Family {
    fn code(&self, operation: Operation) -> u32 {
        operation.code() + u32::from(self.super_type.is_some())
    }
}

impl Operation {
    fn code(self) -> u32 {
        let compound = |opcode: u8| {
            12 + 2 * u32::from(opcode - arithmetic_opcode(BinaryOperator::Add, Type::Int))
        };
        let after_instructions = compound(arithmetic_opcode(BinaryOperator::Xor, Type::Long) + 1);
        match self {
            Operation::Read => 0,
            Operation::Write => 2,
            Operation::Increment(operator) => 4 + 2 * operator as u32,
            Operation::Compound(operator, ty) => compound(arithmetic_opcode(operator, ty)),
            Operation::Append => after_instructions,
            Operation::LongShift(operator, ty) => {
                let first_shift = arithmetic_opcode(BinaryOperator::ShiftLeft, Type::Int);
                after_instructions
                    + 2
                    + 2 * u32::from(arithmetic_opcode(operator, ty) - first_shift)
            }
        }
    }
}

impl Lowerer<'_> {
    /// The class that must hold an accessor, if the class at hand needs one for this member.
    pub fn accessor_host(
        &self,
        owner: &'static Class,
        flags: Flags,
        selection: &Selection,
    ) -> Option<&'static Class> {
        let current = self.class.symbol();
        if flags.is_private() && !self.options.has_nestmates() {
            return (owner != current).then_some(owner);
        }
        match selection.kind {
            SelectionKind::SuperOf(class) => return Some(class),
            SelectionKind::Super => return None,
            _ => {}
        }
        if !flags.contains(Flags::PROTECTED) || owner.package == current.package {
            return None;
        }
        let site = selection.site.class()?;
        // JLS 6.6.2.1
        let may_use = |class: &&'static Class| {
            class.is_subclass_of(owner) && (flags.is_static() || site.is_subclass_of(class))
        };
        current.enclosing_classes().find(may_use).filter(|&host| host != current)
    }

    /// As in javac, the uses of a member share a number only if the host declares it.
    fn family(&mut self, member: Member, host: &'static Class, super_type: Option<Type>) -> Use {
        // A private member's accessor is in its own class, and needs no `super`.
        let super_type = super_type.filter(|ty| {
            !ty.is_class(host) && ty.class().is_some_and(|it| host.is_subclass_of(it))
        });
        let Accessors { families, numbers, .. } = &mut self.accessors;
        let mut number = families.len();
        if let Member::Field(&Field { owner, .. }) | Member::Method(&Method { owner, .. }) = member
            && owner == host
        {
            number = *numbers.entry(member).or_insert(number);
        }
        if number == families.len() {
            families.push(Family { member, host, codes: Vec::new(), super_type });
        }
        self.accessors.uses += 1;
        Use { number, order: self.accessors.uses }
    }

    pub fn field_access(
        &mut self,
        field: &'static Field,
        host: &'static Class,
        selection: &Selection,
        at: At,
    ) -> FieldAccess {
        let used = self.family(Member::Field(field), host, super_type(selection));
        FieldAccess { field, used, at }
    }

    /// For a field that an update both reads and writes.
    pub fn further_access(&mut self, access: FieldAccess) -> FieldAccess {
        let Family { member, host, super_type, .. } = self.accessors.families[access.used.number];
        FieldAccess { used: self.family(member, host, super_type), ..access }
    }

    pub fn access(
        &mut self,
        access: FieldAccess,
        operation: Operation,
        mut object: Option<Expr>,
        value: Option<Expr>,
    ) -> Expr {
        let (accessor, at) = (self.request(access.used, operation), access.at);
        let receiver = object.take_if(|_| !access.field.flags.is_static());
        let arguments = receiver.into_iter().chain(value).collect();
        after_discarding(object, at.call_static(accessor, arguments, access.field.ty.erasure()))
    }

    pub fn method_accessor(
        &mut self,
        method: &'static Method,
        host: &'static Class,
        selection: &Selection,
    ) -> MemberRef {
        let used = self.family(Member::Method(method), host, super_type(selection));
        self.request(used, Operation::Read)
    }

    /// The type of the extra parameter of the constructor to call instead of a private one.
    pub fn constructor_tag(&mut self, constructor: &'static Method) -> Option<Type> {
        let owner = constructor.owner;
        let is_needed = constructor.flags.is_private()
            && owner != self.class.symbol()
            && !self.options.has_nestmates();
        let is_local = |it: &'static Class| {
            matches!(it.outline().nesting, Nesting::Local | Nesting::Anonymous)
        };
        if is_needed && owner.enclosing_classes().any(is_local) {
            let descriptor =
                method_descriptor(self.constructor_parameters(constructor), Type::Void);
            self.accessors.opened.push((owner, descriptor));
            return None;
        }
        is_needed.then(|| {
            let used = self.family(Member::Method(constructor), owner, None);
            self.register(used, Operation::Read);
            self.tag_class().erasure()
        })
    }

    /// Returns the accessor's code.
    fn register(&mut self, used: Use, operation: Operation) -> u32 {
        let family = &mut self.accessors.families[used.number];
        let code = family.code(operation);
        let requested = &mut self.accessors.requested;
        // An update is used before the operands that are lowered ahead of it.
        if let Some(&(_, index)) = family.codes.iter().find(|known| known.0 == code) {
            requested[index].0.order = requested[index].0.order.min(used.order);
        } else {
            family.codes.push((code, requested.len()));
            requested.push((used, operation));
        }
        code
    }

    fn request(&mut self, used: Use, operation: Operation) -> MemberRef {
        let number = used.number;
        let code = self.register(used, operation);
        let family = &self.accessors.families[number];
        let (parameters, result) = self.accessor_type(family, operation);
        MemberRef::method(
            family.host,
            accessor_name(number, code),
            method_descriptor(parameters, result),
        )
    }

    fn accessor_type(&self, family: &Family, operation: Operation) -> (Vec<Type>, Type) {
        let (flags, mut parameters, result) = match family.member {
            Member::Method(it) => {
                (it.flags, erase_all(it.parameters).to_vec(), it.result.erasure())
            }
            Member::Field(field) => (field.flags, Vec::new(), field.ty.erasure()),
        };
        parameters.extend(match operation {
            Operation::Read | Operation::Increment(_) => None,
            Operation::Write => Some(result),
            Operation::Compound(operator, _) if operator.is_shift() => Some(Type::Int),
            Operation::Compound(_, Type::Boolean) => Some(Type::Int),
            Operation::Compound(_, operand_type) => Some(operand_type),
            Operation::LongShift(..) => Some(Type::Long),
            Operation::Append => Some(self.types.object()),
        });
        if !flags.is_static() {
            parameters.insert(0, family.host.erasure());
        }
        (parameters, result)
    }

    /// Called once all classes are lowered.
    pub fn add_accessors(&mut self) {
        let Accessors { families, mut requested, opened, uses_before_enum, .. } =
            std::mem::take(&mut self.accessors);
        for (owner, descriptor) in opened {
            let class = self.finished.iter_mut().filter(|it| it.symbol == owner);
            for method in class.flat_map(|it| &mut it.methods) {
                if method.name == names::INIT && method.descriptor() == descriptor {
                    method.flags -= MethodAccessFlags::PRIVATE;
                }
            }
        }
        requested.sort_by_key(|it| it.0.order);
        // The code of the last name is assembled first.
        let by_name = |number: usize, operation| (number, families[number].code(operation));
        let mut names: Vec<_> = requested.iter().map(|it| by_name(it.0.number, it.1)).collect();
        names.sort_unstable();
        for (Use { number, order }, operation) in requested {
            let family = &families[number];
            let count = names.partition_point(|&it| it <= by_name(number, operation)) as i32;
            let Some(index) = self.finished.iter().position(|it| it.symbol == family.host) else {
                continue;
            };
            let at = At(self.finished[index].position);
            let mut method = match family.member {
                Member::Method(it) if it.is_constructor() => self.access_constructor(it, at),
                _ => self.accessor(
                    family,
                    accessor_name(number, family.code(operation)),
                    operation,
                    at,
                ),
            };
            method.rank = Rank::Accessor as i32 - count;
            let all = &mut self.finished[index].methods;
            let is_early = uses_before_enum.get(family.host).is_some_and(|&uses| order <= uses);
            let place = all.iter().position(|method| {
                method.rank >= Rank::Lambda as i32
                    || is_early && method.rank == Rank::EnumArray as i32
            });
            all.insert(place.unwrap_or(all.len()), method);
        }
    }

    fn accessor(
        &mut self,
        family: &Family,
        name: Name,
        operation: Operation,
        at: At,
    ) -> ir::Method {
        let (types, result) = self.accessor_type(family, operation);
        let parameters = self.numbered_parameters("x", &types);
        let mut values: Vec<_> = parameters.iter().map(|it| at.local(it.variable, it.ty)).collect();
        let site = family.super_type.unwrap_or(family.host.erasure());
        let mut method = synthetic_method(name, MethodAccessFlags::STATIC, parameters, result, at);
        let value = match family.member {
            Member::Method(target) => {
                method.throws = erase_all(target.throws).to_vec();
                let dispatch = self.dispatch(target, family.super_type.is_some());
                at.expr(
                    ExprKind::Invoke(dispatch, self.method_ref(target, site, at), values),
                    result,
                )
            }
            Member::Field(field) => {
                let reference =
                    MemberRef::field(site.class().unwrap_or(field.owner), field.name, result);
                let variable = match field.flags.is_static() {
                    true => at.expr(ExprKind::Static(reference), result),
                    false => at.field(values.remove(0), reference, result),
                };
                operate(variable, operation, values.pop(), at)
            }
        };
        method.body = body_of(at.finish_with(value));
        method
    }

    fn access_constructor(&mut self, constructor: &'static Method, at: At) -> ir::Method {
        let mut types = self.constructor_parameters(constructor);
        let descriptor = method_descriptor(types.iter().copied(), Type::Void);
        types.push(self.tag_class().erasure());
        let parameters = self.numbered_parameters("x", &types);
        let passed = parameters[..types.len() - 1].iter().map(|it| at.local(it.variable, it.ty));
        let this = at.expr(ExprKind::This, constructor.owner.erasure());
        let target = MemberRef::method(constructor.owner, names::INIT, descriptor);
        let call =
            ExprKind::Invoke(Dispatch::Special, target, [this].into_iter().chain(passed).collect());
        ir::Method {
            throws: erase_all(constructor.throws).to_vec(),
            body: body_of(at.run(at.expr(call, Type::Void))),
            ..synthetic_method(names::INIT, MethodAccessFlags::empty(), parameters, Type::Void, at)
        }
    }
}

fn super_type(selection: &Selection) -> Option<Type> {
    selection.is_super().then_some(selection.site)
}

fn accessor_name(number: usize, code: u32) -> Name {
    Name::new(&format!("access${number}{code:02}"))
}

fn operate(target: Expr, operation: Operation, value: Option<Expr>, at: At) -> Expr {
    let ty = target.ty;
    match (operation, value) {
        (Operation::Increment(it), _) => at.expr(ExprKind::Increment(it, Box::new(target)), ty),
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
