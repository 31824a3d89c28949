//! Reads of a field before its initializer has run (JLS 8.3.3 and 8.9.2).

use super::early_value::EarlyValue;
use super::name::Usage;
use crate::base::diagnostic::{problems, wordings};
use crate::model::symbols::{Field, FieldSyntax, Nesting, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::environment::Owner;
use clinit_grammar::ast::{self, Keywords};

problems! {
    enum OrderProblem {
        ForwardReference => "illegal forward reference",
        SelfReference => "self-reference in initializer",
        EnumStaticInInitializer(field: &'static Field) =>
            "illegal reference to static field from initializer"
            caption "used here, before `{field}` is initialized"
            note "an enum's constants are created before its other statics are set (JLS 8.9.2)"
            help "do this in a static block below the constants, or in a nested holder class",
    }
}

wordings! {
    enum Remark {
        InLambda => "read here, in a lambda that could run too soon",
        StillHolds(value: &'static str) => "read here, while it still holds {value}",
        Holds(value: String) => "read here, while it holds {value}",
        InOwnInitializer => "read here, in its own initializer",
        AboveDeclaration => "read here, above its declaration",
        Declared(field: &'static Field) => "`{field}` is declared here",
        Rule => "initializers run in source order; a field may be assigned above its declaration, \
            but not read (JLS 8.3.3)",
    }
}

wordings! {
    enum Remedy {
        ReadLater(field: &'static Field) =>
            "read `{field}` in a method that is called once the enum is initialized",
        QualifyInLambda(name: String) => "write `{name}`, which is read when the lambda runs",
        Qualify(name: String) => "write `{name}` to read whatever it holds at this point",
        WriteValue(value: String, field: &'static Field) =>
            "write `{value}`, which is what `{field}` holds at this point",
        MoveAbove(field: &'static Field, reader: String) =>
            "move the declaration of `{field}` above {reader}",
    }
}

fn default_value(ty: Type) -> &'static str {
    match ty {
        Type::Boolean => "false",
        Type::Char => "'\\0'",
        Type::Float | Type::Double => "0.0",
        _ if ty.is_primitive() => "0",
        _ => "null",
    }
}

impl Checker {
    pub(super) fn check_initialization_order(
        &mut self,
        syntax: &ast::Expr,
        field: &'static Field,
        usage: Usage,
    ) {
        if !self.env.is_initializing() || field.owner.package.symbols.leniency.forward_references {
            return;
        }
        let is_enum_static =
            field.flags.is_static() && field.owner.is_enum() && field.constant().is_none();
        let is_simple_name = matches!(syntax.kind, ast::ExprKind::Name(_));
        if is_enum_static && !self.env.is_static() && self.env.class.is_subclass_of(field.owner) {
            self.error(syntax, OrderProblem::EnumStaticInInitializer(field));
        } else if usage != Usage::Write && (is_simple_name || is_enum_static) {
            self.check_forward_reference(syntax, field, is_enum_static);
        }
    }

    fn check_forward_reference(
        &mut self,
        syntax: &ast::Expr,
        field: &'static Field,
        is_enum_static: bool,
    ) {
        if field.owner != self.env.class || field.flags.is_static() != self.env.is_static() {
            return;
        }
        let Some(declaration) = field.identifier() else { return };
        let (is_own_initializer, reader) = match self.env.owner {
            Owner::Field(reader) if is_exempt(reader) => return,
            // An annotation stands before the name.
            Owner::Field(reader) => {
                (reader == field && declaration.span.start < syntax.position, format!("`{reader}`"))
            }
            Owner::Initializer { is_static: true } => (false, "the static block".to_string()),
            Owner::Initializer { .. } => (false, "the initializer block".to_string()),
            Owner::Method(_) | Owner::None => return,
        };
        if !is_own_initializer && declaration.span.start < syntax.position {
            return;
        }
        let qualifier =
            if field.flags.is_static() { field.owner.to_string() } else { "this".into() };
        let (qualified, value) = (format!("{qualifier}.{field}"), self.early_value(field, syntax));
        let caption = match &value {
            _ if self.env.is_in_lambda => Remark::InLambda,
            Some(EarlyValue::Default) => Remark::StillHolds(default_value(field.ty)),
            Some(EarlyValue::Assigned(value)) => Remark::Holds(value.clone()),
            None if is_own_initializer => Remark::InOwnInitializer,
            None => Remark::AboveDeclaration,
        };
        let value = value.map(|value| match value {
            EarlyValue::Default => default_value(field.ty).to_string(),
            EarlyValue::Assigned(value) => value,
        });
        let is_constant = matches!(field.syntax, FieldSyntax::EnumConstant(_));
        let is_in_constant = matches!(self.env.owner, Owner::Field(reader)
            if matches!(reader.syntax, FieldSyntax::EnumConstant(_)));
        let help = if is_enum_static && (is_own_initializer || is_in_constant && !is_constant) {
            Remedy::ReadLater(field)
        } else if !is_own_initializer {
            Remedy::MoveAbove(field, reader)
        } else if self.env.is_in_lambda {
            Remedy::QualifyInLambda(qualified)
        } else {
            value.map_or(Remedy::Qualify(qualified), |value| Remedy::WriteValue(value, field))
        };
        let error = if is_own_initializer {
            self.error(syntax, OrderProblem::SelfReference)
        } else {
            self.error(syntax, OrderProblem::ForwardReference)
        };
        error.caption(caption).label(declaration.span, Remark::Declared(field));
        error.note(Remark::Rule).help(help);
    }
}

/// In a local interface, javac checks only the initializers of fields that say `static`.
fn is_exempt(reader: &Field) -> bool {
    let FieldSyntax::Variable(syntax) = reader.syntax else { return false };
    reader.owner.is_interface()
        && reader.owner.outline().nesting == Nesting::Local
        && !syntax.modifiers.keywords.contains(Keywords::STATIC)
}
