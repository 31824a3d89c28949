//! The constant pool, filled in javac's order and without duplicates.
//!
//! An entry gets its index when it is first asked for. The entries that it names follow it,
//! breadth first.

use crate::backend::ir::{Bootstrap, HandleKind, MemberKind, PoolEntry, modified_utf8};
use crate::model::symbols::{Class, Nesting, Symbols};
use clinit_grammar::{Name, arena};
use ristretto_classfile::attributes::BootstrapMethod;
use ristretto_classfile::{Constant, ConstantPool, JavaStr};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;

/// Finds classes by binary name, including the local ones that no package lists.
pub struct ClassesByName {
    pub symbols: &'static Symbols,
    pub in_nest: FxHashMap<&'static str, &'static Class>,
}

/// Why a pool cannot be written.
#[derive(Clone, Copy)]
pub enum Overflow {
    Entries,
    Text(&'static [u8]),
}

enum Unwritten {
    Entry(PoolEntry),
    Ascii(&'static [u8]),
}

pub struct Pool<'a> {
    classes: &'a ClassesByName,
    constants: ConstantPool<'static>,
    indexes: FxHashMap<PoolEntry, u16>,
    /// Half of all entries are ASCII texts. As names, they are found without reading them.
    text_indexes: FxHashMap<Name, u16>,
    next_index: usize,
    unwritten: VecDeque<Unwritten>,
    bootstraps: Vec<Bootstrap>,
    bootstrap_indexes: FxHashMap<Bootstrap, u16>,
    /// Every nested class that the file mentions, each after the class around it (JVMS 4.7.6).
    inner_classes: Vec<&'static Class>,
    noted: FxHashSet<&'static Class>,
    overflow: Option<Overflow>,
}

impl<'a> Pool<'a> {
    pub fn new(classes: &'a ClassesByName) -> Pool<'a> {
        Pool {
            classes,
            constants: ConstantPool::new(),
            indexes: FxHashMap::with_capacity_and_hasher(200, Default::default()),
            text_indexes: FxHashMap::with_capacity_and_hasher(200, Default::default()),
            next_index: 1,
            unwritten: VecDeque::new(),
            bootstraps: Vec::new(),
            bootstrap_indexes: FxHashMap::default(),
            inner_classes: Vec::new(),
            noted: FxHashSet::default(),
            overflow: None,
        }
    }

    pub fn add(&mut self, entry: PoolEntry) -> u16 {
        let index = match entry {
            PoolEntry::Utf8(bytes) => self.reserve_bytes(bytes),
            _ => self.reserve(entry),
        };
        self.write_reserved();
        index
    }

    #[inline]
    fn write_reserved(&mut self) {
        while let Some(next) = self.unwritten.pop_front() {
            let constant = match next {
                Unwritten::Entry(entry) => self.encode(entry),
                Unwritten::Ascii(bytes) => self.encode_text(bytes),
            };
            self.constants.push(constant);
        }
    }

    pub fn text(&mut self, text: &str) -> u16 {
        self.name(Name::new(text))
    }

    pub fn name(&mut self, name: Name) -> u16 {
        let index = self.reserve_name(name);
        self.write_reserved();
        index
    }

    pub fn descriptor(&mut self, descriptor: Name) -> u16 {
        self.note_classes_in(descriptor);
        self.name(descriptor)
    }

    pub fn class(&mut self, class: &'static Class) -> u16 {
        self.add(PoolEntry::Class(class.binary_name()))
    }

    /// Gives a nested class its row in `InnerClasses`.
    pub fn note_class(&mut self, class: &'static Class) {
        let outline = class.outline();
        if outline.nesting != Nesting::TopLevel && self.noted.insert(class) {
            if let Some(outer) = outline.enclosing_class {
                self.note_class(outer);
            }
            self.inner_classes.push(class);
        }
    }

    pub fn inner_classes(&self) -> Vec<&'static Class> {
        self.inner_classes.clone()
    }

    pub fn has_bootstraps(&self) -> bool {
        !self.bootstraps.is_empty()
    }

    /// The rows of `BootstrapMethods`. All arguments come first, as they can add more rows.
    pub fn bootstrap_methods(&mut self) -> Vec<BootstrapMethod> {
        let mut methods = Vec::new();
        while let Some(&bootstrap) = self.bootstraps.get(methods.len()) {
            let arguments = bootstrap.arguments.iter().map(|&entry| self.add(entry)).collect();
            methods.push(BootstrapMethod { bootstrap_method_ref: 0, arguments });
        }
        for (index, method) in methods.iter_mut().enumerate() {
            let target = self.bootstraps[index].method;
            method.bootstrap_method_ref =
                self.add(PoolEntry::MethodHandle(HandleKind::InvokeStatic, target));
        }
        methods
    }

    pub fn finish(self) -> Result<ConstantPool<'static>, Overflow> {
        match self.overflow {
            Some(overflow) => Err(overflow),
            None if self.next_index > usize::from(u16::MAX) => Err(Overflow::Entries),
            None => Ok(self.constants),
        }
    }

    fn reserve(&mut self, entry: PoolEntry) -> u16 {
        match self.indexes.entry(entry) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(vacant) => {
                // An index that wraps around does no harm, since `finish` then fails.
                let index = *vacant.insert(self.next_index as u16);
                let is_wide = matches!(entry, PoolEntry::Long(_) | PoolEntry::Double(_));
                self.next_index += 1 + usize::from(is_wide);
                self.unwritten.push_back(Unwritten::Entry(entry));
                index
            }
        }
    }

    fn reserve_name(&mut self, name: Name) -> u16 {
        let vacant = match self.text_indexes.entry(name) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(vacant) => vacant,
        };
        let text = name.as_str();
        if !name.is_plain_ascii() {
            return self.reserve(PoolEntry::Utf8(modified_utf8(text)));
        }
        let index = *vacant.insert(self.next_index as u16);
        self.next_index += 1;
        self.unwritten.push_back(Unwritten::Ascii(text.as_bytes()));
        index
    }

    fn reserve_bytes(&mut self, bytes: &'static [u8]) -> u16 {
        match str::from_utf8(bytes) {
            // The modified form has no NUL.
            Ok(text) if text.is_ascii() => self.reserve_name(Name::new(text)),
            _ => self.reserve(PoolEntry::Utf8(bytes)),
        }
    }

    fn encode(&mut self, entry: PoolEntry) -> Constant<'static> {
        match entry {
            PoolEntry::Utf8(bytes) => self.encode_text(bytes),
            PoolEntry::Integer(value) => Constant::Integer(value),
            PoolEntry::Float(bits) => Constant::Float(f32::from_bits(bits)),
            PoolEntry::Long(value) => Constant::Long(value),
            PoolEntry::Double(bits) => Constant::Double(f64::from_bits(bits)),
            PoolEntry::String(bytes) => Constant::String(self.reserve_bytes(bytes)),
            PoolEntry::Class(name) => {
                match name.as_str() {
                    _ if !name.has_dollar() => {}
                    array if array.starts_with('[') => self.note_classes_in(name),
                    class => self.note_class_named(class),
                }
                Constant::Class(self.reserve_name(name))
            }
            PoolEntry::Module(name) => Constant::Module(self.reserve_name(name)),
            PoolEntry::Package(name) => Constant::Package(self.reserve_name(name)),
            PoolEntry::Member(member) => {
                let class_index = self.reserve(PoolEntry::Class(member.owner));
                let name_and_type_index =
                    self.reserve(PoolEntry::NameAndType(member.name, member.descriptor));
                match member.kind {
                    MemberKind::Field => Constant::FieldRef { class_index, name_and_type_index },
                    MemberKind::Method => Constant::MethodRef { class_index, name_and_type_index },
                    MemberKind::InterfaceMethod => {
                        Constant::InterfaceMethodRef { class_index, name_and_type_index }
                    }
                }
            }
            PoolEntry::NameAndType(name, descriptor) => {
                self.note_classes_in(descriptor);
                let name_index = self.reserve_name(name);
                Constant::NameAndType {
                    name_index,
                    descriptor_index: self.reserve_name(descriptor),
                }
            }
            PoolEntry::MethodType(descriptor) => {
                self.note_classes_in(descriptor);
                Constant::MethodType(self.reserve_name(descriptor))
            }
            PoolEntry::MethodHandle(kind, member) => Constant::MethodHandle {
                reference_kind: kind.into(),
                reference_index: self.reserve(PoolEntry::Member(member)),
            },
            PoolEntry::Duplicate(&PoolEntry::MethodHandle(kind, member), position) => {
                let member =
                    PoolEntry::Duplicate(arena::alloc(PoolEntry::Member(member)), position);
                Constant::MethodHandle {
                    reference_kind: kind.into(),
                    reference_index: self.reserve(member),
                }
            }
            PoolEntry::Duplicate(original, _) => self.encode(*original),
            PoolEntry::Dynamic(dynamic) | PoolEntry::InvokeDynamic(dynamic) => {
                let bootstrap_method_attr_index = self.bootstrap_index(dynamic.bootstrap);
                let name_and_type_index =
                    self.reserve(PoolEntry::NameAndType(dynamic.name, dynamic.descriptor));
                match entry {
                    PoolEntry::Dynamic(_) => {
                        Constant::Dynamic { bootstrap_method_attr_index, name_and_type_index }
                    }
                    _ => {
                        Constant::InvokeDynamic { bootstrap_method_attr_index, name_and_type_index }
                    }
                }
            }
        }
    }

    fn encode_text(&mut self, bytes: &'static [u8]) -> Constant<'static> {
        match JavaStr::from_mutf8(bytes) {
            Ok(text) if bytes.len() <= crate::backend::ir::MAX_UTF8_SIZE => {
                Constant::Utf8(Cow::Borrowed(text))
            }
            _ => {
                self.overflow.get_or_insert(Overflow::Text(bytes));
                Constant::Integer(0)
            }
        }
    }

    fn bootstrap_index(&mut self, bootstrap: Bootstrap) -> u16 {
        *self.bootstrap_indexes.entry(bootstrap).or_insert_with(|| {
            self.bootstraps.push(bootstrap);
            (self.bootstraps.len() - 1) as u16
        })
    }

    fn note_classes_in(&mut self, descriptor: Name) {
        if !descriptor.has_dollar() {
            return;
        }
        let mut rest = descriptor.as_str();
        while let Some((name, tail)) = rest.split_once('L').and_then(|(_, it)| it.split_once(';')) {
            self.note_class_named(name);
            rest = tail;
        }
    }

    /// The name of a nested class has a `$` (JLS 13.1), so no other class needs to be read.
    fn note_class_named(&mut self, name: &'static str) {
        if name.contains('$') {
            let in_nest = self.classes.in_nest.get(name).copied();
            self.note_class(in_nest.unwrap_or_else(|| self.classes.symbols.class(name)));
        }
    }
}
