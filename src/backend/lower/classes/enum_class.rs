//! The implicit members of an enum class (JLS 8.9.3).

use super::layout::unused_field_name;
use super::method::{Rank, plain_method, synthetic_method};
use super::synthetic_field;
use crate::backend::ir::{self, Expr, ExprKind, MemberRef, ParameterFlags, body_of};
use crate::backend::lower::Lowerer;
use crate::model::symbols::{Field, Flags, Type};
use crate::semantics::typed::{self, ClassBody, Member};
use clinit_grammar::{Name, names};
use ristretto_classfile::{FieldAccessFlags, MethodAccessFlags};

const PUBLIC_STATIC: MethodAccessFlags = MethodAccessFlags::PUBLIC.union(MethodAccessFlags::STATIC);

impl Lowerer<'_> {
    pub fn add_enum_members(&mut self, body: &ClassBody) {
        let (class, at) = (body.symbol, self.class.at());
        let array = Type::array_of(class.erasure());
        let constants: Vec<_> = constants_of(body).collect();

        let field = MemberRef::field(class, unused_field_name(class, "$VALUES".into()), array);
        let flags = FieldAccessFlags::PRIVATE | FieldAccessFlags::STATIC;
        self.class.lowered.fields.push(synthetic_field(field.name, array, flags, at));
        let all = at.expr(ExprKind::Static(field), array);

        let maker = self.array_maker(constants.iter().map(|constant| constant.0), array);
        let make = at.call_static(
            MemberRef::method(class, maker.name, maker.descriptor()),
            Vec::new(),
            array,
        );
        self.class.static_initializers.insert(constants.len(), at.store(all.clone(), make));
        let declared = [self.values_method(all), self.value_of_method()];
        self.class.lowered.methods.splice(..0, declared);
        self.class.lowered.methods.push(maker);

        let bodies = constants.iter().filter_map(|constant| Some(constant.1.body.as_ref()?.symbol));
        self.class.lowered.permitted = bodies.filter(|_| self.options.target >= 17).collect();
    }

    /// `$values()`, which keeps the array out of `<clinit>` and so allows more constants.
    fn array_maker(
        &self,
        constants: impl Iterator<Item = &'static Field>,
        array: Type,
    ) -> ir::Method {
        let (class, at) = (self.class.symbol(), self.class.at());
        let mut name = String::from("$values");
        while !class.members().methods_named(Name::new(&name)).is_empty() {
            name.push('$');
        }
        let read =
            |it: &Field| at.expr(ExprKind::Static(MemberRef::field(class, it.name, it.ty)), it.ty);
        let elements = at.expr(ExprKind::ArrayLiteral(constants.map(read).collect()), array);
        let flags = MethodAccessFlags::PRIVATE | MethodAccessFlags::STATIC;
        ir::Method {
            body: body_of(at.finish_with(elements)),
            rank: Rank::EnumArray as i32,
            ..synthetic_method(Name::new(&name), flags, Vec::new(), array, at)
        }
    }

    fn values_method(&self, all: Expr) -> ir::Method {
        let (at, array, object) = (self.class.at(), all.ty, self.types.object());
        let clone = MemberRef::array_clone(array);
        ir::Method {
            body: body_of(at.finish_with(at.cast(at.call(clone, vec![all], object), array))),
            rank: Rank::EnumMember as i32,
            ..plain_method(
                names::VALUES,
                PUBLIC_STATIC | self.strictness(Flags::empty()),
                Vec::new(),
                array,
                at,
            )
        }
    }

    fn value_of_method(&mut self) -> ir::Method {
        let (ty, at) = (self.class.symbol().erasure(), self.class.at());
        let name = self.parameter(names::NAME, self.types.string(), ParameterFlags::MANDATED);
        let descriptor = "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;";
        let search = MemberRef::library("java/lang/Enum", "valueOf", descriptor);
        let arguments = vec![self.class_literal(ty, at), at.local(name.variable, name.ty)];
        let found = at.call_static(search, arguments, self.types.known.enum_class.erasure());
        ir::Method {
            body: body_of(at.finish_with(at.cast(found, ty))),
            parameter_table: self.parameter_table(&[name]),
            rank: Rank::EnumMember as i32,
            ..plain_method(
                names::VALUE_OF,
                PUBLIC_STATIC | self.strictness(Flags::empty()),
                vec![name],
                ty,
                at,
            )
        }
    }
}

fn constants_of(body: &ClassBody) -> impl Iterator<Item = (&'static Field, &typed::New)> {
    body.members.iter().filter_map(|member| match member {
        Member::Field(field, Some(typed::Expr { kind: typed::ExprKind::New(new), .. })) => {
            field.flags.contains(Flags::ENUM).then_some((*field, &**new))
        }
        _ => None,
    })
}
