//! The fields of a serializable class.

use super::{Concern, Form, Serializable, name_of};
use crate::model::symbols::{Field, FieldSyntax, Flags, Symbol, Type};
use clinit_grammar::ast::{ExprKind, Identifier, Literal};

pub const VERSION: &str = "serialVersionUID";
const PERSISTENT_FIELDS: &str = "serialPersistentFields";

impl Serializable<'_, '_> {
    pub(super) fn check_field(&mut self, field: &'static Field) {
        let Some(name) = field.identifier() else { return };
        self.member = Some((Symbol::Field(field), name.into()));
        if self.form == Form::Class {
            self.check_type(field, name);
        }
        match (field.name.as_str(), self.form) {
            (VERSION | PERSISTENT_FIELDS, Form::Enum) => {
                self.warn(name, Concern::SerialFieldInEnum(field.name));
            }
            (VERSION, _) => self.check_version(field, name),
            (PERSISTENT_FIELDS, Form::Class) => self.check_persistent_fields(field, name),
            (PERSISTENT_FIELDS, Form::Interface) => {
                self.warn(name, Concern::PersistentFieldsIgnored("an interface"));
            }
            (PERSISTENT_FIELDS, Form::Record) => {
                self.warn(name, Concern::PersistentFieldsIgnored("a record class"));
            }
            _ => {}
        }
    }

    fn check_type(&mut self, field: &Field, name: Identifier) {
        let types = self.linter.types;
        let element = std::iter::successors(Some(field.ty), |ty| ty.component()).last();
        let is_unfit = |&ty: &Type| {
            !ty.is_primitive() && !types.is_subtype(ty, types.known.serializable.erasure())
        };
        if !field.flags.intersects(Flags::STATIC | Flags::TRANSIENT)
            && let Some(element) = element.filter(is_unfit)
            && !self.declares(PERSISTENT_FIELDS)
        {
            let concern = match field.ty {
                Type::Array(_) => Concern::UnserializableArray(element),
                _ => Concern::UnserializableField(element),
            };
            self.warn(name, concern);
        }
    }

    fn check_version(&mut self, field: &'static Field, name: Identifier) {
        let class = || name_of(field.owner);
        if !field.flags.contains(Flags::STATIC | Flags::FINAL) {
            self.warn(name, Concern::SerialVersionNotStaticFinal(class()));
        }
        if field.ty != Type::Long {
            self.warn(name, Concern::SerialVersionNotLong(class()));
        }
        if field.constant().is_none() {
            self.warn(name, Concern::SerialVersionNotConstant(class()));
        }
    }

    fn check_persistent_fields(&mut self, field: &Field, name: Identifier) {
        if !field.flags.contains(Flags::PRIVATE | Flags::STATIC | Flags::FINAL) {
            self.warn(name, Concern::PersistentFieldsModifiers);
        }
        let description = self.linter.types.symbols.class("java/io/ObjectStreamField");
        if !field.ty.component().is_some_and(|component| component.is_class(description)) {
            self.warn(name, Concern::PersistentFieldsType);
        }
        if self.is_externalizable {
            self.warn(name, Concern::PersistentFieldsIgnored("an Externalizable class"));
        } else if let FieldSyntax::Variable(variable) = field.syntax
            && let Some(value) = variable.initializer
            && matches!(value.without_parentheses().kind, ExprKind::Literal(Literal::Null))
        {
            self.warn(value, Concern::PersistentFieldsNull);
        }
    }
}
