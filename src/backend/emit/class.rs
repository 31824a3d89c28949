//! One class file. Its parts are made in javac's order, since that orders the constant pool.

use super::annotation::{
    add_annotations, add_parameter_annotations, add_type_annotations, encode_value,
};
use super::assembler::Code;
use super::body::{self, Shared};
use super::limits::{Limit, has_too_many_dimensions};
use super::pool::{ClassesByName, Overflow, Pool};
use super::{Options, signature};
use crate::backend::hierarchy::is_implicitly_abstract;
use crate::backend::ir::{
    Class, Field, MAX_UTF8_SIZE, Metadata, Method, Nest, ParameterTable, PoolEntry, descriptor,
};
use crate::backend::javac_order::methods::{file_order, pool_order};
use crate::base::constant::Constant;
use crate::model::symbols::{self, Flags, Nesting};
use clinit_grammar::{Name, Position, names};
use ristretto_classfile::attributes::{
    Attribute, InnerClass, MethodParameter, NestedClassAccessFlags, Record,
};
use ristretto_classfile::{
    self as format, BaseType, ClassAccessFlags, FieldAccessFlags, FieldType, MethodAccessFlags,
    Version,
};
use rustc_hash::FxHashMap;

/// The limits that a class exceeds, and where.
pub type Excesses = Vec<(Position, Limit)>;

struct ClassWriter<'a> {
    nest: &'a Nest,
    class: &'a Class,
    options: &'a Options,
    pool: Pool<'a>,
}

pub fn write_class(
    shared: &mut Shared,
    class: &Class,
    classes: &ClassesByName,
) -> Result<Vec<u8>, Excesses> {
    let mut pool = Pool::new(classes);
    let mut excesses = field_excesses(class);
    excesses.extend(name_conflicts(class));
    for pruned in shared.nest.traces.pruned.get(class.symbol).into_iter().flatten() {
        pool.class(pruned);
    }
    let mut bodies: Vec<Option<Code>> = class.methods.iter().map(|_| None).collect();
    for index in pool_order(class) {
        bodies[index] =
            body::assemble(shared, class.symbol, &class.methods[index], &mut pool, &mut excesses);
    }
    if !excesses.is_empty() {
        return Err(excesses);
    }
    let writer = ClassWriter { nest: shared.nest, class, options: shared.options, pool };
    writer.write(&bodies).map_err(|limit| vec![(class.position, limit)])
}

fn field_excesses(class: &Class) -> Excesses {
    let excess = |field: &Field| match field.constant {
        Some(Constant::String(text)) if text.size() > MAX_UTF8_SIZE => {
            Some((field.position, Limit::ConstantStringTooLong))
        }
        _ => {
            has_too_many_dimensions(field.ty).then_some((field.position, Limit::TooManyDimensions))
        }
    };
    class.fields.iter().filter_map(excess).collect()
}

/// Members that share a name and a descriptor with one that the compiler added.
fn name_conflicts(class: &Class) -> Excesses {
    let fields = class.fields.iter().filter(|field| field.name.has_dollar());
    let fields = fields.map(|field| (field.name, descriptor(field.ty), field.position));
    let methods = class.methods.iter().filter(|method| method.name.has_dollar());
    let methods = methods.map(|method| (method.name, method.descriptor(), method.position));
    let (mut seen, mut conflicts) = (FxHashMap::default(), Vec::new());
    for (name, descriptor, position) in fields.chain(methods) {
        if let Some(earlier) = seen.insert((name, descriptor), position) {
            conflicts.push((position.min(earlier), Limit::NameTaken(class.symbol, name)));
        }
    }
    conflicts
}

/// The flags that `InnerClasses` records.
fn nested_flags(class: &'static symbols::Class) -> NestedClassAccessFlags {
    let mut flags = class.flags();
    if is_implicitly_abstract(class) {
        flags |= Flags::ABSTRACT;
    }
    NestedClassAccessFlags::from_bits_truncate(flags.bits() as u16)
}

fn class_flags(class: &'static symbols::Class) -> ClassAccessFlags {
    let mut flags = ClassAccessFlags::from_bits_truncate(nested_flags(class).bits());
    flags.set(ClassAccessFlags::SUPER, !class.is_interface());
    if class.flags().contains(Flags::PROTECTED) {
        flags |= ClassAccessFlags::PUBLIC;
    }
    flags
}

impl ClassWriter<'_> {
    fn write(mut self, bodies: &[Option<Code>]) -> Result<Vec<u8>, Limit> {
        let (class, symbol) = (self.class, self.class.symbol);
        let failure = |cause: format::Error| {
            Limit::ClassTooLarge(symbol.dotted_binary_name(), cause.to_string())
        };
        let this_class = self.pool.class(symbol);
        let super_class = symbol.superclass().map_or(0, |superclass| self.pool.class(superclass));
        let interfaces = symbol.supertypes().interfaces.iter();
        let interfaces = interfaces.map(|interface| self.pool.class(interface.class)).collect();
        class.nested.iter().for_each(|nested| self.pool.note_class(nested));
        let fields = class.fields.iter().map(|field| self.field(field)).collect();
        let methods = file_order(class).into_iter();
        let methods =
            methods.map(|index| self.method(&class.methods[index], bodies[index].as_ref()));
        let methods = methods.collect::<Result<_, _>>().map_err(failure)?;
        let attributes = self.class_attributes();
        let file = format::ClassFile {
            version: Version::from(44 + u16::from(self.options.target), 0).map_err(failure)?,
            constant_pool: self.pool.finish().map_err(|overflow| match overflow {
                Overflow::Entries => Limit::TooManyConstants,
                Overflow::Text(text) => {
                    Limit::TextTooLong(String::from_utf8_lossy(text).chars().take(20).collect())
                }
            })?,
            access_flags: class_flags(symbol),
            this_class,
            super_class,
            interfaces,
            fields,
            methods,
            attributes,
            code_source_url: None,
        };
        let mut bytes = Vec::with_capacity(32 * file.constant_pool.len());
        file.to_bytes(&mut bytes).map_err(failure)?;
        Ok(bytes)
    }

    fn field(&mut self, field: &Field) -> format::Field {
        let name_index = self.pool.name(field.name);
        let descriptor_index = self.pool.descriptor(descriptor(field.ty));
        let mut attributes = Vec::new();
        if let Some(constant) = field.constant {
            attributes.push(Attribute::ConstantValue {
                name_index: self.pool.text("ConstantValue"),
                constant_value_index: self.pool.add(constant.into()),
            });
        }
        self.add_field_attributes(field, &mut attributes);
        // ristretto writes the descriptor by its index, and keeps this only for readers.
        let field_type = FieldType::Base(BaseType::Int);
        let access_flags = field.flags;
        format::Field { access_flags, name_index, descriptor_index, field_type, attributes }
    }

    fn add_field_attributes(&mut self, field: &Field, attributes: &mut Vec<Attribute>) {
        self.add_deprecated(&field.metadata, attributes);
        if signature::is_generic(field.ty) && !field.flags.contains(FieldAccessFlags::SYNTHETIC) {
            attributes.push(Attribute::Signature {
                name_index: self.pool.text("Signature"),
                signature_index: signature::of_type(field.ty, &mut self.pool),
            });
        }
        self.add_annotations(&field.metadata, attributes);
    }

    fn method(&mut self, method: &Method, code: Option<&Code>) -> format::Result<format::Method> {
        let pool = &mut self.pool;
        let name_index = pool.name(method.name);
        let descriptor_index = pool.descriptor(method.descriptor());
        let mut attributes = Vec::new();
        if let Some(code) = code {
            let initializers = self.nest.traces.initializers.get(self.class.symbol);
            attributes.push(code.attribute(initializers.map_or(&[], Vec::as_slice), pool)?);
        }
        if !method.throws.is_empty() {
            let name_index = pool.name(names::EXCEPTIONS);
            let classes = method.throws.iter().map(|&thrown| pool.add(PoolEntry::class(thrown)));
            let exception_indexes = classes.collect();
            attributes.push(Attribute::Exceptions { name_index, exception_indexes });
        }
        if let Some(value) = &method.default_value {
            let name_index = pool.text("AnnotationDefault");
            let element = encode_value(value, pool);
            attributes.push(Attribute::AnnotationDefault { name_index, element });
        }
        attributes.extend(self.method_parameters(method));
        self.add_deprecated(&method.metadata, &mut attributes);
        if let Some(declared) = method.signature {
            attributes.push(Attribute::Signature {
                name_index: self.pool.text("Signature"),
                signature_index: signature::of_method(declared, &mut self.pool),
            });
        }
        self.add_annotations(&method.metadata, &mut attributes);
        add_parameter_annotations(&method.parameter_annotations, &mut self.pool, &mut attributes);
        Ok(format::Method { access_flags: method.flags, name_index, descriptor_index, attributes })
    }

    fn method_parameters(&mut self, method: &Method) -> Option<Attribute> {
        if method.parameter_table == ParameterTable::Absent || method.parameters.is_empty() {
            return None;
        }
        let name_index = self.pool.text("MethodParameters");
        let has_names = method.parameter_table == ParameterTable::FlagsAndNames;
        let parameters = method.parameters.iter().map(|parameter| MethodParameter {
            name_index: if has_names { self.pool.name(parameter.name) } else { 0 },
            access_flags: MethodAccessFlags::from_bits_retain(parameter.flags.bits()),
        });
        Some(Attribute::MethodParameters { name_index, parameters: parameters.collect() })
    }

    fn add_deprecated(&mut self, metadata: &Metadata, attributes: &mut Vec<Attribute>) {
        if metadata.is_deprecated {
            attributes.push(Attribute::Deprecated { name_index: self.pool.text("Deprecated") });
        }
    }

    fn add_annotations(&mut self, metadata: &Metadata, attributes: &mut Vec<Attribute>) {
        add_annotations(&metadata.annotations, &mut self.pool, attributes);
        add_type_annotations(&metadata.type_annotations, &mut self.pool, attributes);
    }

    fn class_attributes(&mut self) -> Vec<Attribute> {
        let (class, symbol) = (self.class, self.class.symbol);
        let mut attributes = Vec::new();
        if signature::class_is_generic(symbol) {
            attributes.push(Attribute::Signature {
                name_index: self.pool.text("Signature"),
                signature_index: signature::of_class(symbol, &mut self.pool),
            });
        }
        if self.options.debug.source {
            attributes.push(Attribute::SourceFile {
                name_index: self.pool.text("SourceFile"),
                source_file_index: self.pool.name(Name::new(&self.nest.file.file_name())),
            });
        }
        self.add_deprecated(&class.metadata, &mut attributes);
        self.add_annotations(&class.metadata, &mut attributes);
        attributes.extend(self.enclosing_method());
        if self.options.has_nestmates() {
            attributes.extend(self.nest_attribute());
        }
        if symbol.is_record() {
            let name_index = self.pool.text("Record");
            let records = class.components.iter().map(|each| self.component(each)).collect();
            attributes.push(Attribute::Record { name_index, records });
        }
        if !class.permitted.is_empty() {
            attributes.push(Attribute::PermittedSubclasses {
                name_index: self.pool.text("PermittedSubclasses"),
                class_indexes: class.permitted.iter().map(|each| self.pool.class(each)).collect(),
            });
        }
        if self.pool.has_bootstraps() {
            let name_index = self.pool.text("BootstrapMethods");
            let methods = self.pool.bootstrap_methods();
            attributes.push(Attribute::BootstrapMethods { name_index, methods });
        }
        attributes.extend(inner_classes_attribute(&mut self.pool));
        attributes
    }

    fn enclosing_method(&mut self) -> Option<Attribute> {
        let outer = self.class.enclosing_class?;
        let name_index = self.pool.text("EnclosingMethod");
        let class_index = self.pool.class(outer);
        let method_index = self.class.enclosing_method.map_or(0, |(name, descriptor)| {
            self.pool.add(PoolEntry::NameAndType(name, descriptor))
        });
        Some(Attribute::EnclosingMethod { name_index, class_index, method_index })
    }

    fn nest_attribute(&mut self) -> Option<Attribute> {
        let host = self.class.symbol.top_level();
        if host != self.class.symbol {
            let name_index = self.pool.text("NestHost");
            return Some(Attribute::NestHost {
                name_index,
                host_class_index: self.pool.class(host),
            });
        }
        if self.class.nested.is_empty() {
            return None;
        }
        let name_index = self.pool.text("NestMembers");
        let nested_in: rustc_hash::FxHashMap<_, _> =
            self.nest.classes.iter().map(|class| (class.symbol, &class.nested)).collect();
        let mut class_indexes = Vec::new();
        let mut rest: Vec<_> = self.class.nested.iter().rev().collect();
        while let Some(member) = rest.pop() {
            class_indexes.push(self.pool.class(member));
            rest.extend(nested_in.get(member).into_iter().flat_map(|nested| nested.iter().rev()));
        }
        Some(Attribute::NestMembers { name_index, class_indexes })
    }

    fn component(&mut self, component: &Field) -> Record {
        let name_index = self.pool.name(component.name);
        let descriptor_index = self.pool.descriptor(descriptor(component.ty));
        let mut attributes = Vec::new();
        self.add_field_attributes(component, &mut attributes);
        Record { name_index, descriptor_index, attributes }
    }
}

pub fn inner_classes_attribute(pool: &mut Pool) -> Option<Attribute> {
    let nested = Some(pool.inner_classes()).filter(|nested| !nested.is_empty())?;
    let name_index = pool.text("InnerClasses");
    let classes = nested.into_iter().map(|each| inner_class(pool, each)).collect();
    Some(Attribute::InnerClasses { name_index, classes })
}

fn inner_class(pool: &mut Pool, class: &'static symbols::Class) -> InnerClass {
    let outline = class.outline();
    let outer = outline.enclosing_class.filter(|_| outline.nesting == Nesting::Member);
    InnerClass {
        class_info_index: pool.class(class),
        outer_class_info_index: outer.map_or(0, |outer| pool.class(outer)),
        name_index: match outline.simple_name {
            names::EMPTY => 0,
            name => pool.name(name),
        },
        access_flags: nested_flags(class),
    }
}
