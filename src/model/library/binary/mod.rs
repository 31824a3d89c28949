//! The layers of a class, decoded from its class file.

pub(super) mod annotations;
pub(super) mod bridges;
pub(super) mod parameters;
pub(super) mod signature;
pub(super) mod version;

use super::Faults;
use crate::classfile::{Attributes, ClassFile, Damage, Member};
use crate::model::symbols::*;
use annotations::AnnotationResolver;
use clinit_grammar::{Feature, Name, arena, names};
use ristretto_classfile::attributes::Attribute;
use signature::Signature;
use std::any::Any;
use std::path::PathBuf;
use std::sync::OnceLock;

const CLASS_FLAGS: u16 = 0x761f;
const FIELD_FLAGS: u16 = 0x50df;
const METHOD_FLAGS: u16 = 0x1d3f;
const ACC_BRIDGE: u16 = 0x40;
const ACC_VARARGS: u16 = 0x80;

pub(super) struct BinaryClass {
    pub file: ClassFile,
    pub path: PathBuf,
    pub faults: &'static Faults,
}

fn masked(access_flags: u16, mask: u16) -> Flags {
    Flags::from_bits_truncate((access_flags & mask).into())
}

fn is_synthetic(method: &Member) -> bool {
    masked(method.access_flags, METHOD_FLAGS).contains(Flags::SYNTHETIC)
        || method.attributes.has("Synthetic")
}

pub(super) fn takes_enclosing_instance(method: &Method) -> bool {
    method.is_constructor() && method.owner.outline().has_enclosing_instance
}

impl BinaryClass {
    /// `None` if the class does not come from a class file.
    pub fn of(class: &'static Class) -> Option<&'static BinaryClass> {
        (class.definition()? as &dyn Any).downcast_ref()
    }
    /// `None` for a method that was not read from a class file.
    pub fn declaration_of(method: &Method) -> Option<(&'static BinaryClass, &'static Member)> {
        let class = BinaryClass::of(method.owner)?;
        let declared = &method.descriptor().as_str()[1..];
        // The constructor of an enum first takes a `String` and an `int`.
        let end_of_hidden = match takes_enclosing_instance(method) {
            true => ";",
            _ if method.is_constructor() && method.owner.is_enum() => ";I",
            _ => "(",
        };
        let member = class.file.methods.iter().find(|it| {
            it.name == method.name.as_str()
                && it.descriptor.split_once(end_of_hidden).is_some_and(|(_, rest)| rest == declared)
        })?;
        Some((class, member))
    }

    /// Records damage, which fails the compilation, and lets the stage at hand finish.
    pub fn recorded<T>(&self, class: &'static Class, decoded: Result<T, Damage>) -> Option<T> {
        decoded.inspect_err(|damage| self.faults.bad_class(class, &self.path, damage)).ok()
    }

    pub fn annotation_resolver(&self, class: &'static Class) -> AnnotationResolver<'_> {
        AnnotationResolver { file: &self.file, class }
    }

    pub fn attributes_of(&self, symbol: Symbol) -> Option<Attributes> {
        let member = match symbol {
            Symbol::Class(_) => return Some(self.file.attributes),
            Symbol::Field(field) => {
                self.file.fields.iter().find(|member| member.name == field.name.as_str())?
            }
            Symbol::Method(method) => BinaryClass::declaration_of(method)?.1,
        };
        Some(member.attributes)
    }

    fn signature(&self, attributes: Attributes) -> Result<Option<&'static str>, Damage> {
        attributes.index("Signature")?.map(|index| self.file.text(index)).transpose()
    }

    fn class_at(&self, class: &'static Class, index: u16) -> Result<&'static Class, Damage> {
        Ok(class.package.symbols.class(self.file.name_at(index)?))
    }

    fn decode_outline(&self, class: &'static Class, outline: &mut Outline) -> Result<(), Damage> {
        let attributes = self.file.attributes;
        self.decode_nesting(class, outline)?;
        outline.flags |= self.annotation_resolver(class).flags(attributes)?;
        outline.flags.set(Flags::RECORD, attributes.has("Record"));
        // To an earlier language, a sealed class is like any other.
        let is_sealed = attributes.has("PermittedSubclasses")
            && Feature::SealedClasses.is_in(class.package.symbols.release);
        outline.flags.set(Flags::SEALED, is_sealed);
        if let Some(signature) = self.signature(attributes)? {
            let origin = |index| VariableOrigin::Class(class, index);
            outline.type_parameters = Signature::new(signature, class).type_parameters(origin)?;
        }
        Ok(())
    }

    /// Reads `InnerClasses` (JVMS 4.7.6), which describes this class and its member classes.
    fn decode_nesting(&self, class: &'static Class, outline: &mut Outline) -> Result<(), Damage> {
        let file = &self.file;
        let Some(mut table) = file.attributes.reader("InnerClasses") else { return Ok(()) };
        let mut members = Vec::new();
        for _ in 0..table.read_u16()? {
            let (inner, outer) = (table.read_u16()?, table.read_u16()?);
            let (name, flags) = (table.read_u16()?, masked(table.read_u16()?, CLASS_FLAGS));
            if file.name_at(inner)? == file.name {
                let method_class = file.attributes.index("EnclosingMethod")?;
                let Some(enclosing) = Some(outer).filter(|&outer| outer != 0).or(method_class)
                else {
                    continue;
                };
                // Names grow inwards, which rules out a cycle.
                if file.name_at(enclosing)?.len() >= file.name.len() {
                    return Err(Damage("bad enclosing class".into()));
                }
                outline.flags = flags;
                outline.enclosing_class = Some(self.class_at(class, enclosing)?);
                outline.has_enclosing_instance = outer != 0 && !flags.is_static();
                (outline.nesting, outline.simple_name) = match (outer, name) {
                    (_, 0) => (Nesting::Anonymous, names::EMPTY),
                    (0, _) => (Nesting::Local, Name::new(file.text(name)?)),
                    _ => (Nesting::Member, Name::new(file.text(name)?)),
                };
            } else if outer != 0
                && name != 0
                && !flags.contains(Flags::SYNTHETIC)
                && file.name_at(outer)? == file.name
            {
                members.push((Name::new(file.text(name)?), self.class_at(class, inner)?));
            }
        }
        outline.member_classes = arena::copy(&members);
        Ok(())
    }

    fn decode_supertypes(&self, class: &'static Class) -> Result<Supertypes, Damage> {
        let all = match self.signature(self.file.attributes)? {
            Some(signature) => Signature::new(signature, class).supertypes()?,
            None => {
                let names = self.file.superclass.iter().chain(&self.file.interfaces);
                names.map(|name| class.package.symbols.class(name).raw()).collect()
            }
        };
        Ok(Supertypes {
            superclass: all.first().copied(),
            interfaces: arena::copy(all.get(1..).unwrap_or_default()),
            is_erroneous: false,
        })
    }

    fn field(&self, owner: &'static Class, member: &Member, flags: Flags) -> Result<Field, Damage> {
        let signature = self.signature(member.attributes)?.unwrap_or(member.descriptor);
        let value = if flags.is_final() { self.file.constant_value(member)? } else { None };
        Ok(Field {
            owner,
            name: Name::new(member.name),
            flags: flags | self.annotation_resolver(owner).flags(member.attributes)?,
            ty: Signature::new(signature, owner).ty()?,
            syntax: FieldSyntax::None,
            value: OnceLock::from(value),
        })
    }

    fn method(&self, owner: &'static Class, member: &Member) -> Result<Method, Damage> {
        let name = Name::new(member.name);
        let mut flags = masked(member.access_flags, METHOD_FLAGS);
        flags |= self.annotation_resolver(owner).flags(member.attributes)?;
        let has_own_body = !flags.intersects(Flags::ABSTRACT | Flags::STATIC | Flags::PRIVATE);
        flags.set(Flags::DEFAULT, owner.is_interface() && has_own_body);

        let generic = self.signature(member.attributes)?;
        let mut signature = Signature::new(generic.unwrap_or(member.descriptor), owner).method()?;
        if name == names::INIT && generic.is_none() {
            let has_outer = owner.outline().has_enclosing_instance;
            let hidden = if owner.is_enum() { 2 } else { usize::from(has_outer) };
            signature.parameters = signature.parameters.get(hidden..).unwrap_or_default();
        }
        let ends_in_array = matches!(signature.parameters, [.., Type::Array(_)]);
        flags.set(Flags::VARARGS, member.access_flags & ACC_VARARGS != 0 && ends_in_array);
        if signature.throws.is_empty() {
            let thrown = self.classes_in(owner, member.attributes, "Exceptions")?;
            signature.throws = arena::collect(thrown.iter().map(|class| class.erasure()));
        }
        Ok(Method {
            type_parameters: signature.type_parameters,
            throws: signature.throws,
            ..Method::plain(owner, name, flags, signature.parameters, signature.result)
        })
    }

    fn classes_in(
        &self,
        class: &'static Class,
        attributes: Attributes,
        name: &str,
    ) -> Result<Vec<&'static Class>, Damage> {
        attributes.indices(name)?.into_iter().map(|index| self.class_at(class, index)).collect()
    }

    /// JVMS 4.7.30
    pub fn component_rows(&self) -> Result<Vec<Member>, Damage> {
        let Some(mut table) = self.file.attributes.reader("Record") else { return Ok(Vec::new()) };
        let rows = (0..table.read_u16()?).map(|_| {
            Ok(Member {
                access_flags: 0,
                name: self.file.text(table.read_u16()?)?,
                descriptor: self.file.text(table.read_u16()?)?,
                attributes: Attributes::read(self.file.pool, &mut table)?,
            })
        });
        rows.collect()
    }

    /// From the `Record` attribute, since `ct.sym` leaves out private fields.
    fn components(&self, class: &'static Class) -> Result<Vec<&'static Field>, Damage> {
        let flags = Flags::PRIVATE | Flags::FINAL | Flags::RECORD;
        let field = |row: &Member| self.field(class, row, flags).map(arena::alloc);
        self.component_rows()?.iter().map(field).collect()
    }

    /// Kotlin and Scala mark methods as bridges that are not synthetic. Java sees such a method,
    /// unless it only repeats another with a different result.
    pub fn is_declared_method(&self, method: &Member) -> bool {
        let is_bridge = |member: &Member| member.access_flags & ACC_BRIDGE != 0;
        let parameters = |member: &Member| member.descriptor.split(')').next();
        let is_original = |other: &Member| {
            other.name == method.name
                && parameters(other) == parameters(method)
                && !is_bridge(other)
                && !is_synthetic(other)
        };
        method.name != "<clinit>"
            && !is_synthetic(method)
            && !(is_bridge(method) && self.file.methods.iter().any(is_original))
    }

    fn decode_members(&self, class: &'static Class) -> Result<Members, Damage> {
        let components = self.components(class)?;
        let mut fields = Vec::with_capacity(self.file.fields.len());
        for member in &self.file.fields {
            let field = self.field(class, member, masked(member.access_flags, FIELD_FLAGS))?;
            if !field.flags.contains(Flags::SYNTHETIC) {
                let component = components.iter().find(|component| component.name == field.name);
                fields.push(component.copied().unwrap_or_else(|| arena::alloc(field)));
            }
        }
        let mut methods = Vec::with_capacity(self.file.methods.len());
        for member in &self.file.methods {
            if self.is_declared_method(member) {
                methods.push(arena::alloc(self.method(class, member)?));
            }
        }
        Ok(Members::new(&fields, &methods, &components))
    }
}

impl Definition for BinaryClass {
    fn outline(&'static self, class: &'static Class) -> Outline {
        let mut outline = Outline::top_level(class, masked(self.file.access_flags, CLASS_FLAGS));
        self.recorded(class, self.decode_outline(class, &mut outline));
        outline
    }

    fn complete_bounds(&'static self, class: &'static Class) {
        if let Ok(Some(signature)) = self.signature(self.file.attributes) {
            let bounds = Signature::new(signature, class).set_bounds(class.type_parameters());
            self.recorded(class, bounds);
        }
    }

    fn supertypes(&'static self, class: &'static Class) -> Option<Supertypes> {
        let unknown = Supertypes { is_erroneous: true, ..Supertypes::default() };
        Some(self.recorded(class, self.decode_supertypes(class)).unwrap_or(unknown))
    }

    fn permitted_subclasses(&'static self, class: &'static Class) -> &'static [&'static Class] {
        let permitted = self.classes_in(class, self.file.attributes, "PermittedSubclasses");
        arena::copy(&self.recorded(class, permitted).unwrap_or_default())
    }

    fn members(&'static self, class: &'static Class) -> Members {
        let members = self.recorded(class, self.decode_members(class));
        members.unwrap_or_else(|| Members::new(&[], &[], &[]))
    }

    fn annotations(&'static self, symbol: Symbol) -> Vec<Annotation> {
        let (class, attributes) = (symbol.home(), self.attributes_of(symbol));
        let stored = attributes.and_then(|table| self.recorded(class, table.annotations()));
        self.annotation_resolver(class).all(&stored.unwrap_or_default())
    }

    fn parameter_annotations(&'static self, method: &'static Method) -> Vec<Vec<Annotation>> {
        let (class, attributes) = (method.owner, self.attributes_of(Symbol::Method(method)));
        let rows = attributes.and_then(|table| self.recorded(class, table.parameter_annotations()));
        rows.iter().flatten().map(|row| self.annotation_resolver(class).all(row)).collect()
    }

    fn default_value(&'static self, method: &'static Method) -> Option<ElementValue> {
        let stored = self.attributes_of(Symbol::Method(method))?.decode("AnnotationDefault");
        let Attribute::AnnotationDefault { element, .. } =
            self.recorded(method.owner, stored)??
        else {
            return None;
        };
        self.annotation_resolver(method.owner).value(&element)
    }
}
