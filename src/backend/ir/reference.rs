//! Symbolic references to members, and the constants that bootstrap methods take (JVMS 5.1).

use crate::base::constant::Constant;
use crate::model::symbols::{Class, Type};
use clinit_grammar::{Name, Position, names};
use ristretto_classfile::ReferenceKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberRef {
    /// A binary name, or the descriptor of an array type.
    pub owner: Name,
    pub name: Name,
    pub descriptor: Name,
    pub kind: MemberKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberKind {
    Field,
    Method,
    InterfaceMethod,
}

impl MemberRef {
    pub fn field(owner: &'static Class, name: Name, ty: Type) -> MemberRef {
        let (owner, descriptor) = (owner.binary_name(), descriptor(ty));
        MemberRef { owner, name, descriptor, kind: MemberKind::Field }
    }

    pub fn method(owner: &'static Class, name: Name, descriptor: Name) -> MemberRef {
        let kind =
            if owner.is_interface() { MemberKind::InterfaceMethod } else { MemberKind::Method };
        MemberRef { owner: owner.binary_name(), name, descriptor, kind }
    }

    /// A method of a class of the JDK that generated code relies on.
    pub fn library(owner: &str, name: &str, descriptor: &str) -> MemberRef {
        let [owner, name, descriptor] = [owner, name, descriptor].map(Name::new);
        MemberRef { owner, name, descriptor, kind: MemberKind::Method }
    }

    pub fn array_clone(array: Type) -> MemberRef {
        let signature = "()Ljava/lang/Object;";
        MemberRef::library(descriptor(array).as_str(), names::CLONE.as_str(), signature)
    }

    pub fn require_non_null() -> MemberRef {
        let signature = "(Ljava/lang/Object;)Ljava/lang/Object;";
        MemberRef::library("java/util/Objects", "requireNonNull", signature)
    }

    pub fn in_interface(self) -> MemberRef {
        MemberRef { kind: MemberKind::InterfaceMethod, ..self }
    }
}

/// What a method handle does, numbered as in JVMS 5.4.3.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandleKind {
    GetField = 1,
    InvokeVirtual = 5,
    InvokeStatic = 6,
    InvokeSpecial = 7,
    NewInvokeSpecial = 8,
    InvokeInterface = 9,
}

impl From<HandleKind> for ReferenceKind {
    fn from(kind: HandleKind) -> ReferenceKind {
        match kind {
            HandleKind::GetField => ReferenceKind::GetField,
            HandleKind::InvokeVirtual => ReferenceKind::InvokeVirtual,
            HandleKind::InvokeStatic => ReferenceKind::InvokeStatic,
            HandleKind::InvokeSpecial => ReferenceKind::InvokeSpecial,
            HandleKind::NewInvokeSpecial => ReferenceKind::NewInvokeSpecial,
            HandleKind::InvokeInterface => ReferenceKind::InvokeInterface,
        }
    }
}

/// An entry of the constant pool, by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PoolEntry {
    /// In modified UTF-8.
    Utf8(&'static [u8]),
    Integer(i32),
    /// The bits, so that each NaN and each zero equals only itself.
    Float(u32),
    Long(i64),
    Double(u64),
    String(&'static [u8]),
    Class(Name),
    Module(Name),
    Package(Name),
    Member(MemberRef),
    NameAndType(Name, Name),
    MethodType(Name),
    MethodHandle(HandleKind, MemberRef),
    Dynamic(&'static Dynamic),
    InvokeDynamic(&'static Dynamic),
    /// A member or a handle once more, set apart from its equals by a position.
    Duplicate(&'static PoolEntry, Position),
}

/// A call site or a constant that a bootstrap method computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dynamic {
    pub bootstrap: Bootstrap,
    pub name: Name,
    pub descriptor: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bootstrap {
    pub method: MemberRef,
    pub arguments: &'static [PoolEntry],
}

impl PoolEntry {
    pub fn class(ty: Type) -> PoolEntry {
        PoolEntry::Class(class_name(ty))
    }

    pub fn string(text: &str) -> PoolEntry {
        PoolEntry::String(modified_utf8(Name::new(text).as_str()))
    }
}

/// No class file can hold a longer string.
pub const MAX_UTF8_SIZE: usize = u16::MAX as usize;

impl From<Constant> for PoolEntry {
    fn from(constant: Constant) -> PoolEntry {
        use std::borrow::Cow;
        match constant {
            Constant::Boolean(value) => PoolEntry::Integer(value.into()),
            Constant::Byte(value) => PoolEntry::Integer(value.into()),
            Constant::Short(value) => PoolEntry::Integer(value.into()),
            Constant::Char(value) => PoolEntry::Integer(value.into()),
            Constant::Int(value) => PoolEntry::Integer(value),
            Constant::Long(value) => PoolEntry::Long(value),
            // Processors differ in the NaN that they compute; Java has one.
            Constant::Float(value) if value.is_nan() => PoolEntry::Float(0x7fc0_0000),
            Constant::Double(value) if value.is_nan() => PoolEntry::Double(0x7ff8 << 48),
            Constant::Float(value) => PoolEntry::Float(value.to_bits()),
            Constant::Double(value) => PoolEntry::Double(value.to_bits()),
            // The text may be too large for memory. Any that is too long gets the same error.
            Constant::String(text) if text.size() > MAX_UTF8_SIZE => {
                PoolEntry::String(&[b'?'; MAX_UTF8_SIZE + 1])
            }
            Constant::String(text) => PoolEntry::String(match text.bytes() {
                Cow::Borrowed(bytes) => bytes,
                Cow::Owned(bytes) => clinit_grammar::arena::copy(&bytes),
            }),
        }
    }
}

/// JVMS 4.4.7
pub fn modified_utf8(text: &'static str) -> &'static [u8] {
    match ristretto_classfile::JavaStr::cow_from_str(text) {
        std::borrow::Cow::Borrowed(same) => same.as_bytes(),
        std::borrow::Cow::Owned(encoded) => clinit_grammar::arena::copy(encoded.as_bytes()),
    }
}

/// JVMS 4.3.2
pub fn descriptor(ty: Type) -> Name {
    match ty {
        Type::Class(ty) => ty.class.descriptor(),
        Type::Int => names::INT_DESCRIPTOR,
        _ => {
            let mut text = String::with_capacity(64);
            ty.write_descriptor(&mut text);
            Name::new(&text)
        }
    }
}

/// JVMS 4.3.3
pub fn method_descriptor(parameters: impl IntoIterator<Item = Type>, result: Type) -> Name {
    let mut text = String::with_capacity(128);
    text.push('(');
    for parameter in parameters {
        parameter.write_descriptor(&mut text);
    }
    text.push(')');
    result.write_descriptor(&mut text);
    Name::new(&text)
}

/// How a `CONSTANT_Class` spells a class or an array type.
pub fn class_name(ty: Type) -> Name {
    match ty.erasure() {
        Type::Class(ty) => ty.class.binary_name(),
        array => descriptor(array),
    }
}
