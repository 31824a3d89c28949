//! The outer structure of a class file (JVMS 4.1). Attributes stay bytes until they are asked for.

use crate::base::constant::{Constant, Text};
use clinit_grammar::arena;
use ristretto_classfile::attributes::{Annotation, Attribute};
use ristretto_classfile::byte_reader::ByteReader;
use ristretto_classfile::{Constant as PoolEntry, ConstantPool, JavaStr};
use std::fmt;

const MAGIC: u32 = 0xcafe_babe;

/// Why a class file cannot be read.
#[derive(Clone, Debug)]
pub struct Damage(pub String);

impl From<ristretto_classfile::Error> for Damage {
    fn from(cause: ristretto_classfile::Error) -> Damage {
        Damage(cause.to_string())
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

pub struct ClassFile {
    pub major_version: u16,
    pub minor_version: u16,
    pub pool: &'static ConstantPool<'static>,
    pub access_flags: u16,
    /// Binary names, with slashes.
    pub name: &'static str,
    pub superclass: Option<&'static str>,
    pub interfaces: Vec<&'static str>,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    pub attributes: Attributes,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub access_flags: u16,
    pub name: &'static str,
    pub descriptor: &'static str,
    pub attributes: Attributes,
}

/// A field, a method, a call site or a dynamic constant, as the pool names it.
pub struct Reference {
    /// `None` for the last two.
    pub owner: Option<&'static str>,
    pub name: &'static str,
    pub descriptor: &'static str,
}

/// A table of attributes whose lengths are known to add up.
#[derive(Clone, Copy)]
pub struct Attributes {
    pool: &'static ConstantPool<'static>,
    bytes: &'static [u8],
    /// That of the class file, which hides the attributes of later versions.
    major_version: u16,
}

type Reader = ByteReader<'static>;

fn text(value: &'static JavaStr) -> &'static str {
    value.as_str().unwrap_or_else(|| arena::text(&value.to_str_lossy()))
}

fn table<T>(
    reader: &mut Reader,
    mut read: impl FnMut(&mut Reader) -> Result<T, Damage>,
) -> Result<Vec<T>, Damage> {
    (0..reader.read_u16()?).map(|_| read(reader)).collect()
}

/// In an earlier class file, the attribute means nothing (JVMS 4.7). Previews count.
fn first_version(attribute: &str) -> u16 {
    match attribute {
        "Signature" | "EnclosingMethod" | "AnnotationDefault" => 49,
        _ if attribute.starts_with("Runtime") => 49,
        "MethodParameters" => 52,
        "Record" => 58,
        "PermittedSubclasses" => 59,
        _ => 0,
    }
}

impl ClassFile {
    /// The major and the minor version, after the magic number.
    pub fn read_version(reader: &mut ByteReader) -> Result<(u16, u16), Damage> {
        if reader.read_u32().ok() != Some(MAGIC) {
            return Err(Damage("class file has wrong magic number".into()));
        }
        let minor_version = reader.read_u16()?;
        Ok((reader.read_u16()?, minor_version))
    }

    pub fn parse(bytes: &'static [u8]) -> Result<ClassFile, Damage> {
        let reader = &mut ByteReader::new(bytes);
        let (major_version, minor_version) = ClassFile::read_version(reader)?;
        let pool = arena::alloc(ConstantPool::from_bytes(reader)?);
        let class = |index| Ok(text(pool.try_get_class(index)?));
        let attributes = |reader: &mut Reader| {
            Attributes::read(pool, reader).map(|table| Attributes { major_version, ..table })
        };
        let member = |reader: &mut Reader| {
            Ok(Member {
                access_flags: reader.read_u16()?,
                name: text(pool.try_get_utf8(reader.read_u16()?)?),
                descriptor: text(pool.try_get_utf8(reader.read_u16()?)?),
                attributes: attributes(reader)?,
            })
        };
        Ok(ClassFile {
            major_version,
            minor_version,
            pool,
            access_flags: reader.read_u16()?,
            name: class(reader.read_u16()?)?,
            superclass: Some(reader.read_u16()?)
                .filter(|&index| index != 0)
                .map(class)
                .transpose()?,
            interfaces: table(reader, |reader| class(reader.read_u16()?))?,
            fields: table(reader, member)?,
            methods: table(reader, member)?,
            attributes: attributes(reader)?,
        })
    }

    pub fn text(&self, index: u16) -> Result<&'static str, Damage> {
        Ok(text(self.pool.try_get_utf8(index)?))
    }

    /// The name in a `Class`, `Module` or `Package` entry.
    pub fn name_at(&self, index: u16) -> Result<&'static str, Damage> {
        match *self.pool.try_get(index)? {
            PoolEntry::Class(name) | PoolEntry::Module(name) | PoolEntry::Package(name) => {
                self.text(name)
            }
            _ => Err(Damage(format!("constant pool entry {index} is not a name"))),
        }
    }

    pub fn reference(&self, index: u16) -> Option<Reference> {
        let (owner, index) = match *self.pool.get(index)? {
            PoolEntry::FieldRef { class_index, name_and_type_index }
            | PoolEntry::MethodRef { class_index, name_and_type_index }
            | PoolEntry::InterfaceMethodRef { class_index, name_and_type_index } => {
                (Some(self.name_at(class_index).ok()?), name_and_type_index)
            }
            PoolEntry::InvokeDynamic { name_and_type_index, .. }
            | PoolEntry::Dynamic { name_and_type_index, .. } => (None, name_and_type_index),
            _ => return None,
        };
        let (&name, &descriptor) = self.pool.try_get_name_and_type(index).ok()?;
        Some(Reference {
            owner,
            name: self.text(name).ok()?,
            descriptor: self.text(descriptor).ok()?,
        })
    }

    /// A number or a string of the pool. An `int` takes the type that `descriptor` names.
    pub fn constant(&self, index: u16, descriptor: &str) -> Result<Constant, Damage> {
        Ok(match (self.pool.try_get(index)?, descriptor) {
            (&PoolEntry::Integer(value), "Z") => Constant::Boolean(value != 0),
            (&PoolEntry::Integer(value), "B") => Constant::Byte(value as i8),
            (&PoolEntry::Integer(value), "S") => Constant::Short(value as i16),
            (&PoolEntry::Integer(value), "C") => Constant::Char(value as u16),
            (&PoolEntry::Integer(value), "I") => Constant::Int(value),
            (&PoolEntry::Long(value), "J") => Constant::Long(value),
            (&PoolEntry::Float(value), "F") => Constant::Float(value),
            (&PoolEntry::Double(value), "D") => Constant::Double(value),
            (&PoolEntry::String(index), "Ljava/lang/String;") => {
                Constant::String(Text::new(self.pool.try_get_utf8(index)?.as_bytes()))
            }
            _ => return Err(Damage(format!("bad constant value for type {descriptor}"))),
        })
    }

    /// The value of a field's `ConstantValue` attribute.
    pub fn constant_value(&self, field: &Member) -> Result<Option<Constant>, Damage> {
        let index = field.attributes.index("ConstantValue")?;
        index.map(|index| self.constant(index, field.descriptor)).transpose()
    }
}

impl Attributes {
    const HEADER: usize = 6;

    pub fn read(pool: &'static ConstantPool, reader: &mut Reader) -> Result<Attributes, Damage> {
        let start = reader.position() + size_of::<u16>();
        Attributes::skip(reader)?;
        let bytes = &reader.data()[start..reader.position()];
        Ok(Attributes { pool, bytes, major_version: u16::MAX })
    }

    pub fn skip(reader: &mut ByteReader) -> Result<(), Damage> {
        for _ in 0..reader.read_u16()? {
            reader.skip(2)?;
            let length = reader.read_u32()?;
            reader.skip(length as usize)?;
        }
        Ok(())
    }

    /// The first attribute of this name, with its header.
    fn whole(self, name: &str) -> Option<&'static [u8]> {
        let mut reader = ByteReader::new(self.bytes);
        loop {
            let start = reader.position();
            let found = self.pool.try_get_utf8(reader.read_u16().ok()?).ok()?;
            let length = reader.read_u32().ok()?;
            reader.skip(length as usize).ok()?;
            if found.as_bytes() == name.as_bytes() {
                let bytes = &self.bytes[start..reader.position()];
                return (self.major_version >= first_version(name)).then_some(bytes);
            }
        }
    }

    pub fn has(self, name: &str) -> bool {
        self.whole(name).is_some()
    }

    pub fn reader(self, name: &str) -> Option<Reader> {
        self.whole(name).map(|bytes| ByteReader::new(&bytes[Self::HEADER..]))
    }

    /// The pool index that an attribute begins with.
    pub fn index(self, name: &str) -> Result<Option<u16>, Damage> {
        Ok(self.reader(name).map(|mut reader| reader.read_u16()).transpose()?)
    }

    /// The pool indices of an attribute that is a table of them.
    pub fn indices(self, name: &str) -> Result<Vec<u16>, Damage> {
        let Some(mut reader) = self.reader(name) else { return Ok(Vec::new()) };
        table(&mut reader, |reader| Ok(reader.read_u16()?))
    }

    pub fn annotations(self) -> Result<Vec<Annotation>, Damage> {
        let mut all = Vec::new();
        for name in ["RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"] {
            if let Some(
                Attribute::RuntimeVisibleAnnotations { annotations, .. }
                | Attribute::RuntimeInvisibleAnnotations { annotations, .. },
            ) = self.decode(name)?
            {
                all.extend(annotations);
            }
        }
        Ok(all)
    }

    /// One list for each parameter, in javac's order, or none at all.
    pub fn parameter_annotations(self) -> Result<Vec<Vec<Annotation>>, Damage> {
        let mut all: Vec<Vec<Annotation>> = Vec::new();
        for name in ["RuntimeInvisibleParameterAnnotations", "RuntimeVisibleParameterAnnotations"] {
            if let Some(
                Attribute::RuntimeVisibleParameterAnnotations { parameter_annotations, .. }
                | Attribute::RuntimeInvisibleParameterAnnotations { parameter_annotations, .. },
            ) = self.decode(name)?
            {
                all.resize(all.len().max(parameter_annotations.len()), Vec::new());
                for (list, row) in all.iter_mut().zip(parameter_annotations) {
                    list.extend(row.annotations);
                }
            }
        }
        Ok(all)
    }

    pub fn decode(self, name: &str) -> Result<Option<Attribute>, Damage> {
        let decode = |bytes| Attribute::from_bytes(self.pool, &mut ByteReader::new(bytes));
        Ok(self.whole(name).map(decode).transpose()?)
    }
}
