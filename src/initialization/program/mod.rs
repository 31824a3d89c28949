//! The classes of a program and of its libraries, loaded from bytes on first use.

mod class;
mod code;

pub use class::*;
pub use code::*;

use crate::classpath::{self, ClassFile, Location, ReadError};
use crate::library::Paths;
use crate::symbols::Flags;
use clinit_grammar::arena;
use ristretto_classfile::Constant as PoolEntry;
use ristretto_classfile::ReferenceKind;
use ristretto_classfile::attributes::Attribute;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;

/// That of Java 25.
const NEWEST_CLASS_VERSION: u16 = 69;
/// A deeper hierarchy is taken to be a cycle.
const DEEPEST_HIERARCHY: u32 = 300;

/// A resolved entry of a constant pool.
#[derive(Clone, Copy)]
enum Link {
    Class(&'static Class),
    Field(&'static Field),
    Method(&'static Method),
    Dynamic(&'static CallSite),
    Broken,
}

/// The entry of an `invokedynamic` instruction or of a dynamic constant (JVMS 4.4.10).
pub struct CallSite {
    /// The class whose pool `arguments` index.
    pub class: &'static Class,
    pub bootstrap: &'static Method,
    pub arguments: Vec<u16>,
    pub name: &'static str,
    pub parameters: Vec<&'static str>,
    pub result: &'static str,
}

pub struct Program {
    /// The bytes of each input class, by name.
    inputs: FxHashMap<&'static str, &'static [u8]>,
    input_names: Vec<&'static str>,
    class_path: Vec<Location>,
    jdk: Vec<Location>,
    classes: RefCell<FxHashMap<&'static str, &'static Class>>,
    count: Cell<usize>,
    depth: Cell<u32>,
    warnings: RefCell<BTreeSet<String>>,
}

impl Program {
    /// Each input is a class file's bytes, or why it could not be read.
    pub fn new(
        paths: &Paths,
        files: impl IntoIterator<Item = Result<classpath::Entry, ReadError>>,
    ) -> Result<Program, ReadError> {
        let (mut inputs, mut input_names) = (FxHashMap::default(), Vec::new());
        let mut warnings = BTreeSet::new();
        for entry in files {
            let parsed = entry.and_then(|classpath::Entry { path, bytes }| {
                let file = ClassFile::parse(bytes).map_err(|cause| ReadError::new(&path, cause))?;
                Ok((file.name, bytes))
            });
            match parsed {
                Ok((name, _)) if name.ends_with("-info") || inputs.contains_key(name) => {}
                Ok((name, bytes)) => {
                    inputs.insert(name, bytes);
                    input_names.push(name);
                }
                Err(error) => warnings.extend([error.to_string()]),
            }
        }
        input_names.sort_unstable();
        let jdk = paths.jdk.open_modules(paths.jdk.version)?.into_iter().map(|module| module.1);
        Ok(Program {
            inputs,
            input_names,
            class_path: classpath::open_path(&paths.class_path, paths.release)?,
            jdk: jdk.collect(),
            classes: RefCell::default(),
            count: Cell::new(0),
            depth: Cell::new(0),
            warnings: warnings.into(),
        })
    }

    /// In the order of their names.
    pub fn inputs(&self) -> impl Iterator<Item = &'static Class> {
        self.input_names.iter().map(|name| self.class(name))
    }

    /// The class file of an input.
    pub fn bytes_of(&self, name: &str) -> Option<&'static [u8]> {
        self.inputs.get(name).copied()
    }

    pub fn warn(&self, warning: String) {
        self.warnings.borrow_mut().insert(warning);
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.borrow().iter().cloned().collect()
    }

    /// By its name with slashes, or an array's descriptor. It warns of one that is missing.
    pub fn class(&self, name: &str) -> &'static Class {
        let class = self.probe(name);
        if class.role == Role::Missing {
            self.warn(format!("class {class} was not found, so what it does is unknown"));
        }
        class
    }

    /// Like `class`, without the warning.
    pub fn probe(&self, name: &str) -> &'static Class {
        if let Some(class) = self.classes.borrow().get(name) {
            return class;
        }
        self.depth.set(self.depth.get() + 1);
        let class = self.load(arena::text(name));
        self.depth.set(self.depth.get() - 1);
        self.classes.borrow_mut().insert(class.name, class);
        class
    }

    pub fn class_of_descriptor(&self, descriptor: &str) -> &'static Class {
        match PRIMITIVES.iter().find(|primitive| primitive.0 == descriptor) {
            Some(primitive) => self.class(primitive.1),
            None if descriptor.starts_with('[') => self.class(descriptor),
            None => self.class(descriptor.get(1..).unwrap_or("").trim_end_matches(';')),
        }
    }

    pub fn array_of(&self, component: &'static Class) -> &'static Class {
        self.class(&format!("[{}", component.descriptor()))
    }

    fn read(&self, name: &str) -> Option<(Role, ClassFile)> {
        let (folder, simple) = name.rsplit_once('/').unwrap_or(("", name));
        let search = |locations: &[Location], role| {
            let file = format!("{simple}.class");
            let entry = locations.iter().find_map(|location| location.read(folder, &file))?;
            Some((role, entry.map_err(|error| self.warn(error.to_string())).ok()?.bytes))
        };
        let (role, bytes) = (self.inputs.get(name).map(|&bytes| (Role::Input, bytes)))
            .or_else(|| search(&self.jdk, Role::Jdk))
            .or_else(|| search(&self.class_path, Role::ClassPath))?;
        let file = ClassFile::parse(bytes);
        let file =
            file.map_err(|damage| self.warn(format!("class {name} is damaged: {damage}"))).ok()?;
        if file.major_version > NEWEST_CLASS_VERSION && role != Role::Jdk {
            self.warn(format!("class {name} is for a Java newer than 25, and may be misread"));
        }
        Some((role, file))
    }

    fn load(&self, name: &'static str) -> &'static Class {
        let is_too_deep = self.depth.get() > DEEPEST_HIERARCHY;
        let component = name.strip_prefix('[').filter(|_| !is_too_deep);
        let is_primitive = PRIMITIVES.iter().any(|primitive| primitive.1 == name);
        let (role, file) = match is_too_deep {
            true => (Role::Missing, None),
            false if component.is_some() || is_primitive => (Role::BuiltIn, None),
            false => {
                self.read(name).map_or((Role::Missing, None), |(role, file)| (role, Some(file)))
            }
        };
        let (superclass, interfaces) = match &file {
            Some(file) => (file.superclass, file.interfaces.as_slice()),
            None if component.is_some() => {
                (Some("java/lang/Object"), &["java/lang/Cloneable", "java/io/Serializable"][..])
            }
            None => (None, &[][..]),
        };
        let pool_size = file.as_ref().map_or(0, |file| file.pool.len() + 1);
        arena::alloc(Class {
            superclass: superclass.map(|name| self.class(name)),
            interfaces: interfaces.iter().map(|name| self.class(name)).collect(),
            component: component.map(|descriptor| self.class_of_descriptor(descriptor)),
            number: self.count.replace(self.count.get() + 1),
            name,
            role,
            flags: file.as_ref().map_or(Flags::PUBLIC, |file| flags_of(file.access_flags)),
            file,
            is_simulated: OnceCell::new(),
            members: OnceCell::new(),
            links: vec![OnceCell::new(); pool_size],
            selected: RefCell::default(),
        })
    }

    #[inline]
    fn link(&self, class: &'static Class, index: u16) -> Link {
        let resolve = || self.resolve(class, index).unwrap_or(Link::Broken);
        class.links.get(usize::from(index)).map_or(Link::Broken, |link| *link.get_or_init(resolve))
    }

    /// A member that cannot be found gets a stand-in of a missing class, whose effect is unknown.
    fn resolve(&self, class: &'static Class, index: u16) -> Option<Link> {
        let file = class.file.as_ref()?;
        let name_and_type = |index| {
            let (&name, &descriptor) = file.pool.try_get_name_and_type(index).ok()?;
            file.text(name).ok().zip(file.text(descriptor).ok())
        };
        Some(match *file.pool.get(index)? {
            PoolEntry::Class(name) => Link::Class(self.class(file.text(name).ok()?)),
            PoolEntry::FieldRef { class_index, name_and_type_index } => {
                let owner = self.class(file.name_at(class_index).ok()?);
                let (name, descriptor) = name_and_type(name_and_type_index)?;
                Link::Field(owner.find_field(name).unwrap_or_else(|| {
                    let (owner, flags) = (self.stand_in(owner), Flags::empty());
                    arena::alloc(Field { owner, name, descriptor, flags, constant: None, slot: 0 })
                }))
            }
            PoolEntry::MethodRef { class_index, name_and_type_index }
            | PoolEntry::InterfaceMethodRef { class_index, name_and_type_index } => {
                let owner = self.class(file.name_at(class_index).ok()?);
                let (name, descriptor) = name_and_type(name_and_type_index)?;
                Link::Method(owner.find_method(name, descriptor).unwrap_or_else(|| {
                    let (owner, public) = (self.stand_in(owner), Flags::PUBLIC.bits() as u16);
                    arena::alloc(Method::without_code(owner, name, descriptor, public))
                }))
            }
            PoolEntry::InvokeDynamic { bootstrap_method_attr_index, name_and_type_index }
            | PoolEntry::Dynamic { bootstrap_method_attr_index, name_and_type_index } => {
                let Attribute::BootstrapMethods { mut methods, .. } =
                    file.attributes.decode("BootstrapMethods").ok()??
                else {
                    return None;
                };
                let entry = methods.get_mut(usize::from(bootstrap_method_attr_index))?;
                let (name, descriptor) = name_and_type(name_and_type_index)?;
                let (parameters, result) = split_descriptor(descriptor);
                let bootstrap = self.method_handle(class, entry.bootstrap_method_ref)?.1;
                let arguments = std::mem::take(&mut entry.arguments);
                let site = CallSite { class, bootstrap, arguments, name, parameters, result };
                Link::Dynamic(arena::alloc(site))
            }
            _ => return None,
        })
    }

    /// The missing supertype that may declare a member, or else a missing twin of the class.
    /// Signature-polymorphic methods end up here too.
    fn stand_in(&self, class: &'static Class) -> &'static Class {
        class.ancestry().find(|ancestor| ancestor.role == Role::Missing).unwrap_or_else(|| {
            let depth = self.depth.replace(DEEPEST_HIERARCHY + 1);
            let twin = self.load(class.name);
            self.depth.set(depth);
            twin
        })
    }

    pub fn class_at(&self, class: &'static Class, index: u16) -> Option<&'static Class> {
        let Link::Class(found) = self.link(class, index) else { return None };
        Some(found)
    }

    #[inline]
    pub fn field_at(&self, class: &'static Class, index: u16) -> Option<&'static Field> {
        let Link::Field(found) = self.link(class, index) else { return None };
        Some(found)
    }

    #[inline]
    pub fn method_at(&self, class: &'static Class, index: u16) -> Option<&'static Method> {
        let Link::Method(found) = self.link(class, index) else { return None };
        Some(found)
    }

    pub fn call_site_at(&self, class: &'static Class, index: u16) -> Option<&'static CallSite> {
        let Link::Dynamic(found) = self.link(class, index) else { return None };
        Some(found)
    }

    /// The class through which a field or method is named, which may only inherit it.
    pub fn qualifier_at(&self, class: &'static Class, index: u16) -> Option<&'static Class> {
        match *class.file.as_ref()?.pool.get(index)? {
            PoolEntry::FieldRef { class_index, .. } | PoolEntry::MethodRef { class_index, .. } => {
                self.class_at(class, class_index)
            }
            _ => None,
        }
    }

    /// A handle of a constructor has `Dispatch::Special`.
    pub fn method_handle(
        &self,
        class: &'static Class,
        index: u16,
    ) -> Option<(Dispatch, &'static Method)> {
        let pool = class.file.as_ref()?.pool;
        let (kind, &member) = pool.try_get_method_handle(index).ok()?;
        let dispatch = match kind {
            ReferenceKind::InvokeStatic => Dispatch::Static,
            ReferenceKind::InvokeSpecial | ReferenceKind::NewInvokeSpecial => Dispatch::Special,
            _ => Dispatch::Virtual,
        };
        // A damaged handle could lead back to the call site that is being linked.
        if pool.try_get_invoke_dynamic(member).is_ok() || pool.try_get_dynamic(member).is_ok() {
            return None;
        }
        Some((dispatch, self.method_at(class, member)?))
    }

    /// The class that an instruction of `class` initializes (JVMS 5.5).
    pub fn actively_used(&self, class: &'static Class, op: &Op) -> Option<&'static Class> {
        match *op {
            Op::New(index) => self.class_at(class, index),
            Op::GetStatic(index) | Op::PutStatic(index) => Some(self.field_at(class, index)?.owner),
            Op::Invoke(Dispatch::Static, index) => Some(self.method_at(class, index)?.owner),
            _ => None,
        }
    }
}

impl std::fmt::Display for CallSite {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name)
    }
}

crate::symbols::compare_by_address!(CallSite);

impl CallSite {
    /// For the dynamic constant that stands for an enum constant in a switch: its class and name.
    pub fn enum_constant(&self, program: &Program) -> Option<(String, String)> {
        let &[_, class, name] = self.arguments.as_slice() else { return None };
        let class = *program.call_site_at(self.class, class)?.arguments.get(1)?;
        let text = |index| self.class.pool_constant(index).map(|text| text.to_string());
        text(class).zip(text(name))
    }

    /// For a lambda or a method reference, the method that it calls.
    pub fn implementation(&self, program: &Program) -> Option<(Dispatch, &'static Method)> {
        let is_lambda = self.bootstrap.owner.name == "java/lang/invoke/LambdaMetafactory";
        program.method_handle(self.class, *self.arguments.get(1).filter(|_| is_lambda)?)
    }

    /// For a lambda or a method reference, the descriptor of the interface's method.
    pub fn interface_descriptor(&self) -> Option<&'static str> {
        let file = self.class.file.as_ref()?;
        file.text(*file.pool.try_get_method_type(*self.arguments.first()?).ok()?).ok()
    }
}
