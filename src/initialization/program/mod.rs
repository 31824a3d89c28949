//! The classes of a program and of its libraries, loaded from bytes on first use.

mod class;
mod code;
mod link;

pub use class::*;
pub use code::*;
pub use link::CallSite;

use crate::classpath::{self, ClassFile, Location, ReadError};
use crate::emit;
use crate::library::Paths;
use crate::symbols::Flags;
use clinit_grammar::arena;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

/// That of Java 25.
const NEWEST_CLASS_VERSION: u16 = 69;
/// A deeper hierarchy is taken to be a cycle.
const DEEPEST_HIERARCHY: u32 = 300;

/// The packages that a JVM starts with, or on which the simulation of any program relies.
const CORE_PACKAGES: [&str; 19] = [
    "java/lang",
    "java/lang/invoke",
    "java/lang/module",
    "java/lang/ref",
    "java/lang/reflect",
    "java/nio/charset",
    "java/util",
    "java/util/concurrent",
    "java/util/concurrent/atomic",
    "java/util/concurrent/locks",
    "java/util/function",
    "jdk/internal/access",
    "jdk/internal/loader",
    "jdk/internal/math",
    "jdk/internal/misc",
    "jdk/internal/reflect",
    "jdk/internal/util",
    "sun/nio/cs",
    "sun/util/locale",
];

fn is_core(name: &str) -> bool {
    name.rsplit_once('/').is_some_and(|(package, _)| CORE_PACKAGES.contains(&package))
}

pub struct Program {
    /// The bytes of each input class, by name.
    inputs: BTreeMap<&'static str, &'static [u8]>,
    class_path: Vec<Location>,
    jdk: Vec<Location>,
    classes: RefCell<FxHashMap<&'static str, &'static Class>>,
    count: Cell<usize>,
    depth: Cell<u32>,
    warnings: RefCell<BTreeSet<String>>,
}

impl Program {
    /// It has no inputs yet. They must be added before any class is asked for.
    pub fn new(paths: &Paths) -> Result<Program, ReadError> {
        let jdk = paths.jdk.open_modules()?.into_iter().map(|module| module.1);
        Ok(Program {
            inputs: BTreeMap::new(),
            class_path: classpath::open_class_path(&paths.class_path, paths.release)?,
            jdk: jdk.collect(),
            classes: RefCell::default(),
            count: Cell::new(0),
            depth: Cell::new(0),
            warnings: RefCell::default(),
        })
    }

    pub fn add_compiled(&mut self, classes: impl IntoIterator<Item = emit::ClassFile>) {
        for class in classes {
            self.add(class.binary_name.as_str(), class.bytes.leak());
        }
    }

    /// Each is a class file's bytes, or why it could not be read.
    pub fn add_files(&mut self, files: Vec<Result<classpath::Entry, ReadError>>) {
        for entry in files {
            let parsed = entry.and_then(|classpath::Entry { path, bytes }| {
                let file = ClassFile::parse(bytes).map_err(|cause| ReadError::new(&path, cause))?;
                Ok((file.name, bytes))
            });
            match parsed {
                Ok((name, bytes)) => self.add(name, bytes),
                Err(error) => self.warn(error.to_string()),
            }
        }
    }

    /// Of two classes with one name, the first counts, as on a class path.
    fn add(&mut self, name: &'static str, bytes: &'static [u8]) {
        if !name.ends_with("-info") {
            self.inputs.entry(name).or_insert(bytes);
        }
    }

    /// Where the input is the JDK itself, drops the classes that a JVM has set up before any
    /// program runs. The simulation needs them as its library.
    pub fn leave_core_to_jdk(&mut self) {
        let mut inputs = std::mem::take(&mut self.inputs);
        let before = inputs.len();
        inputs.retain(|name, _| !(is_core(name) && self.is_in_jdk(name)));
        if let dropped @ 1.. = before - inputs.len() {
            self.warn(format!("{dropped} classes at the core of the JDK are followed, not judged"));
        }
        self.inputs = inputs;
    }

    pub fn has_inputs(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// In the order of their names.
    pub fn inputs(&self) -> impl Iterator<Item = &'static Class> {
        self.inputs.keys().map(|name| self.class(name))
    }

    /// It does not load the others.
    pub fn inputs_with_initializer(&self) -> impl Iterator<Item = &'static Class> {
        let name = memchr::memmem::Finder::new("<clinit>");
        let candidates = self.inputs.iter().filter(move |(_, bytes)| name.find(bytes).is_some());
        candidates.map(|(name, _)| self.class(name)).filter(|class| class.initializer().is_some())
    }

    pub fn is_in_jdk(&self, name: &str) -> bool {
        let (folder, simple) = name.rsplit_once('/').unwrap_or(("", name));
        self.jdk.iter().any(|module| module.read(folder, &format!("{simple}.class")).is_some())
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
            ancestry: OnceCell::new(),
            links: vec![OnceCell::new(); pool_size],
            selected: RefCell::default(),
        })
    }
}
