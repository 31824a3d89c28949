//! The implicit members of an enum class (JLS 8.9.3).

use super::layout::unused_field_name;
use super::{ClassLowerer, OpenClass};
use crate::backend::ir::{self, Expr, ExprKind, MemberRef, Parameter, ParameterFlags, Role, Stmt};
use crate::model::symbols::{Field, Flags, Type};
use crate::semantics::typed::{self, ClassBody, Member};
use clinit_grammar::{Name, names};
use ristretto_classfile::{FieldAccessFlags, MethodAccessFlags};

impl ClassLowerer<'_, '_> {
    /// Returns the statement that initializes `$VALUES`.
    pub fn add_enum_members(&mut self) -> Stmt {
        let OpenClass { symbol: class, at, .. } = self.class;
        let array = Type::array_of(class.erasure());
        let field = MemberRef::field(class, unused_field_name(class, "$VALUES".into()), array);
        let flags = FieldAccessFlags::PRIVATE | FieldAccessFlags::STATIC;
        self.lowered.fields.push(at.synthetic_field(flags, field.name, array));
        let bodies = constants_of(self.body).filter_map(|(_, new)| Some(new.body.as_ref()?.symbol));
        self.lowered.permitted = bodies.filter(|_| self.cx.options.target >= 17).collect();

        let (all, maker) = (at.read_static(field, array), self.array_maker(array));
        let make = MemberRef::method(class, maker.name, maker.descriptor());
        let methods = [self.values_method(all.clone()), self.value_of_method(), maker];
        self.lowered.methods.extend(methods);
        at.store(all, at.call_static(make, Vec::new(), array))
    }

    /// `$values()`, which keeps the array out of `<clinit>` and so allows more constants.
    fn array_maker(&self, array: Type) -> ir::Method {
        let OpenClass { symbol: class, at, .. } = self.class;
        let mut name = String::from("$values");
        while !class.members().methods_named(Name::new(&name)).is_empty() {
            name.push('$');
        }
        let constants = constants_of(self.body).map(|(field, _)| {
            at.read_static(MemberRef::field(class, field.name, field.ty), field.ty)
        });
        let flags = MethodAccessFlags::PRIVATE | MethodAccessFlags::STATIC;
        at.method(Role::EnumArray, flags, Name::new(&name), Vec::new(), array)
            .returning(at.expr(ExprKind::ArrayLiteral(constants.collect()), array))
    }

    fn values_method(&self, all: Expr) -> ir::Method {
        let (at, array) = (self.class.at, all.ty);
        let copy = at.call(MemberRef::array_clone(array), vec![all], self.cx.types.object());
        self.enum_member(names::VALUES, Vec::new(), at.cast(copy, array))
    }

    fn value_of_method(&mut self) -> ir::Method {
        let (cx, ty, at) = (self.cx, self.class.symbol.erasure(), self.class.at);
        let name =
            self.nest.variables.parameter(names::NAME, cx.types.string(), ParameterFlags::MANDATED);
        let descriptor = "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;";
        let search = MemberRef::library("java/lang/Enum", "valueOf", descriptor);
        let arguments = vec![cx.class_literal(ty, at), at.parameter(&name)];
        let found = at.call_static(search, arguments, cx.types.known.enum_class.erasure());
        self.enum_member(names::VALUE_OF, vec![name], at.cast(found, ty))
    }

    fn enum_member(&self, name: Name, parameters: Vec<Parameter>, value: Expr) -> ir::Method {
        let strictness = self.cx.strictness(self.class.symbol, Flags::empty());
        let flags = MethodAccessFlags::PUBLIC | MethodAccessFlags::STATIC | strictness;
        let parameter_table = self.parameter_table(&parameters);
        let method = self.class.at.method(Role::EnumMember, flags, name, parameters, value.ty);
        ir::Method { parameter_table, ..method.returning(value) }
    }
}

pub fn constants_of(body: &ClassBody) -> impl Iterator<Item = (&'static Field, &typed::New)> {
    body.members.iter().filter_map(|member| match member {
        Member::Field(field, Some(typed::Expr { kind: typed::ExprKind::New(new), .. })) => {
            field.flags.contains(Flags::ENUM).then_some((*field, &**new))
        }
        _ => None,
    })
}
