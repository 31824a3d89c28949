//! The synthetic methods through which a nested class uses a member that the JVM denies it: a
//! protected one of an outer class's superclass, `Outer.super.m()`, and before Java 11 a private one.
//!
//! Code asks for them here, and `accessor_method` makes them once all classes are lowered.

use crate::backend::emit::arithmetic_opcode;
use crate::backend::ir::{At, Expr, MemberRef, method_descriptor};
use crate::backend::lower::code::assignment::after_discarding;
use crate::backend::lower::code::call::{Selection, SelectionKind};
use crate::backend::lower::context::Context;
use crate::model::symbols::{Class, Field, Flags, Method, Type};
use clinit_grammar::Name;
use clinit_grammar::ast::{BinaryOperator, IncrementOperator};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Accessed {
    Field(&'static Field),
    Method(&'static Method),
}

/// The accessors of one member in one class.
#[derive(Clone, Copy)]
pub struct Family {
    pub member: Accessed,
    pub host: &'static Class,
    /// The type whose member `super` selects.
    pub super_type: Option<Type>,
    /// Starts the number in their names.
    pub number: usize,
}

/// A use of a member, with how many uses came before.
#[derive(Clone, Copy)]
pub struct MemberUse {
    pub family: Family,
    pub order: usize,
}

#[derive(Default)]
pub struct Accessors {
    family_count: usize,
    shared_families: FxHashMap<Accessed, Family>,
    use_count: usize,
    /// By number and code, each accessor with its first use, which decides its place in the file.
    pub requested: FxHashMap<(usize, u32), (MemberUse, Operation)>,
    /// How many uses came before each enum.
    pub uses_before_enum: FxHashMap<&'static Class, usize>,
    /// The private constructors of local classes, which lose that flag instead.
    pub opened: Vec<(&'static Class, Name)>,
}

#[derive(Clone, Copy)]
pub struct FieldAccess {
    pub field: &'static Field,
    pub used: MemberUse,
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

impl Family {
    /// Ends the number in an accessor's name.
    fn code(&self, operation: Operation) -> u32 {
        operation.code() + u32::from(self.super_type.is_some())
    }

    pub fn name(&self, operation: Operation) -> Name {
        Name::new(&format!("access${}{:02}", self.number, self.code(operation)))
    }

    /// The parameters and the result.
    pub fn types(&self, operation: Operation) -> (Vec<Type>, Type) {
        let (flags, parameters, result) = match self.member {
            Accessed::Method(method) => (method.flags, method.parameters, method.result.erasure()),
            Accessed::Field(field) => (field.flags, &[][..], field.ty.erasure()),
        };
        let operand = match operation {
            Operation::Read | Operation::Increment(_) => None,
            Operation::Write => Some(result),
            Operation::Compound(operator, _) if operator.is_shift() => Some(Type::Int),
            Operation::Compound(_, Type::Boolean) => Some(Type::Int),
            Operation::Compound(_, operand_type) => Some(operand_type),
            Operation::LongShift(..) => Some(Type::Long),
            Operation::Append => Some(self.host.package.symbols.known().object.erasure()),
        };
        let receiver = (!flags.is_static()).then(|| self.host.erasure());
        let declared = parameters.iter().map(|parameter| parameter.erasure());
        (receiver.into_iter().chain(declared).chain(operand).collect(), result)
    }
}

impl Selection {
    /// The class that must hold an accessor, if `current` needs one for a member of `owner`.
    pub fn accessor_host(
        &self,
        current: &'static Class,
        owner: &'static Class,
        flags: Flags,
        cx: Context,
    ) -> Option<&'static Class> {
        if flags.is_private() && !cx.options.has_nestmates() {
            return (owner != current).then_some(owner);
        }
        match self.kind {
            SelectionKind::SuperOf(class) => return Some(class),
            SelectionKind::Super => return None,
            SelectionKind::Plain => {}
        }
        if !flags.contains(Flags::PROTECTED) || owner.package == current.package {
            return None;
        }
        let site = self.site.class()?;
        // JLS 6.6.2.1
        let may_use = |class: &&'static Class| {
            class.is_subclass_of(owner) && (flags.is_static() || site.is_subclass_of(class))
        };
        current.enclosing_classes().find(may_use).filter(|&host| host != current)
    }
}

impl Accessors {
    pub fn enter(&mut self, class: &'static Class) {
        if class.is_enum() {
            self.uses_before_enum.insert(class, self.use_count);
        }
    }

    /// As in javac, the uses of a member share a number only if the host declares it.
    pub fn use_of(
        &mut self,
        member: Accessed,
        host: &'static Class,
        super_type: Option<Type>,
    ) -> MemberUse {
        // A private member's accessor is in its own class, and needs no `super`.
        let super_type = super_type.filter(|ty| {
            ty.class().is_some_and(|class| class != host && host.is_subclass_of(class))
        });
        let mut family = Family { member, host, super_type, number: self.family_count };
        let (Accessed::Field(&Field { owner, .. }) | Accessed::Method(&Method { owner, .. })) =
            member;
        if owner == host {
            family = *self.shared_families.entry(member).or_insert(family);
        }
        self.family_count = self.family_count.max(family.number + 1);
        self.use_count += 1;
        MemberUse { family, order: self.use_count }
    }

    /// For a field that an update both reads and writes.
    pub fn further_access(&mut self, access: FieldAccess) -> FieldAccess {
        let Family { member, host, super_type, .. } = access.used.family;
        FieldAccess { used: self.use_of(member, host, super_type), ..access }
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

    pub fn request(&mut self, used: MemberUse, operation: Operation) -> MemberRef {
        let family = used.family;
        let key = (family.number, family.code(operation));
        let (first, _) = self.requested.entry(key).or_insert((used, operation));
        // An update is used before the operands that are lowered ahead of it.
        first.order = first.order.min(used.order);
        let (parameters, result) = family.types(operation);
        let signature = method_descriptor(parameters, result);
        MemberRef::method(family.host, family.name(operation), signature)
    }
}
