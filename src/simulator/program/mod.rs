//! The classes of a program and of its libraries, loaded from bytes on first use.

mod class;
mod code;
mod extras;
mod inputs;
mod link;
pub mod linking;
mod releases;
mod services;

pub use class::*;
pub use code::*;
pub use extras::Extras;
pub use inputs::Neighbours;
pub use link::CallSite;
pub use services::Provider;

use crate::base::flags::Flags;
use crate::classfile::{self, ClassFile, Jdk, Location, ReadError};
use clinit_grammar::arena;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

/// That of Java 25.
const NEWEST_CLASS_VERSION: u16 = 69;
/// A deeper hierarchy is taken to be a cycle.
const DEEPEST_HIERARCHY: u32 = 5000;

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

/// Where the packages of the JDK lie.
const JDK_ROOTS: [&str; 8] =
    ["com/sun/", "java/", "javax/", "jdk/", "org/ietf/", "org/w3c/", "org/xml/", "sun/"];

/// Threads share it. Nothing that it answers depends on which of them asked first.
pub struct Program {
    inputs: BTreeMap<&'static str, inputs::Input>,
    services: services::Services,
    class_path: Vec<Location>,
    jdk: Vec<Location>,
    releases: releases::Releases,
    classes: RwLock<FxHashMap<&'static str, &'static JvmClass>>,
    count: AtomicUsize,
    warnings: Mutex<BTreeSet<String>>,
}

impl Program {
    /// It has no inputs yet. They must be added before any class is asked for.
    pub fn new(jdk: &Jdk, class_path: &[PathBuf], release: u8) -> Result<Program, ReadError> {
        let modules = jdk.open_modules()?.into_iter().map(|module| module.1);
        Ok(Program {
            inputs: BTreeMap::new(),
            class_path: classfile::open_class_path(class_path, release)?,
            jdk: modules.collect(),
            releases: releases::Releases::new(jdk),
            services: services::Services::default(),
            classes: RwLock::default(),
            count: AtomicUsize::new(0),
            warnings: Mutex::default(),
        })
    }

    /// Drops the inputs for which a JVM takes the JDK's own class. Where the input is the JDK
    /// itself, those are only the ones that a JVM has set up before any program runs, which the
    /// simulation needs as its library.
    pub fn leave_core_to_jdk(&mut self) {
        let may_be_in_jdk = |name: &&str| JDK_ROOTS.iter().any(|root| name.starts_with(root));
        let names = self.inputs.keys().copied().filter(may_be_in_jdk);
        let mut twins: Vec<&str> = names.filter(|name| self.is_in_jdk(name)).collect();
        let is_jdk = twins.len() > self.inputs.len() / 2;
        twins.retain(|name| !is_jdk || CORE_PACKAGES.contains(&package_of(name)));
        twins.iter().for_each(|name| drop(self.inputs.remove(name)));
        let which = if is_jdk { "at the core of the JDK" } else { "that the JDK has too" };
        if let dropped @ 1.. = twins.len() {
            self.warn(format!("{dropped} classes {which} are followed, not judged"));
        }
    }

    pub fn is_in_jdk(&self, name: &str) -> bool {
        let (folder, simple) = name.rsplit_once('/').unwrap_or(("", name));
        let file = format!("{simple}.class");
        self.jdk.iter().any(|module| module.has(folder, &file))
    }

    pub fn warn(&self, warning: String) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// By its name with slashes, or an array's descriptor. It warns of one that is missing.
    pub fn class(&self, name: &str) -> &'static JvmClass {
        self.required(name, 0)
    }

    /// Like `class`, without the warning.
    pub fn probe(&self, name: &str) -> &'static JvmClass {
        self.find(name, 0)
    }

    /// `depth` counts the subtypes that are being loaded.
    fn required(&self, name: &str, depth: u32) -> &'static JvmClass {
        let class = self.find(name, depth);
        if class.role == Role::Missing {
            self.warn(format!("class {class} was not found, so what it does is unknown"));
        }
        class
    }

    /// Two threads may load one class; the first to finish counts.
    fn find(&self, name: &str, depth: u32) -> &'static JvmClass {
        if let Some(class) = self.classes.read().unwrap_or_else(PoisonError::into_inner).get(name) {
            return class;
        } else if depth > DEEPEST_HIERARCHY {
            return self.missing_twin(arena::text(name));
        }
        let class = self.load(arena::text(name), depth + 1);
        let mut classes = self.classes.write().unwrap_or_else(PoisonError::into_inner);
        classes.entry(class.name).or_insert(class)
    }

    pub fn class_of_descriptor(&self, descriptor: &str) -> &'static JvmClass {
        self.class(class_name_in(descriptor))
    }

    /// Like `class_of_descriptor`, without a warning for one that is missing.
    pub fn described(&self, descriptor: &str) -> &'static JvmClass {
        self.probe(class_name_in(descriptor))
    }

    pub fn array_of(&self, component: &'static JvmClass) -> &'static JvmClass {
        self.class(&format!("[{}", component.descriptor()))
    }

    fn read(&self, name: &str) -> Option<(Role, ClassFile)> {
        let (folder, simple) = name.rsplit_once('/').unwrap_or(("", name));
        let search = |locations: &[Location], role| {
            let file = format!("{simple}.class");
            let entry = locations.iter().find_map(|location| location.read(folder, &file))?;
            Some((role, entry.map_err(|error| self.warn(error.to_string())).ok()?.bytes))
        };
        let (role, bytes) = (self.bytes_of(name).map(|bytes| (Role::Input, bytes)))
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

    fn load(&self, name: &'static str, depth: u32) -> &'static JvmClass {
        let required = |name| self.required(name, depth);
        let built_in = || JvmClass { role: Role::BuiltIn, ..self.blank(name) };
        arena::alloc(if let Some(component) = name.strip_prefix('[') {
            JvmClass {
                superclass: Some(required("java/lang/Object")),
                interfaces: ["java/lang/Cloneable", "java/io/Serializable"].map(required).into(),
                component: Some(required(class_name_in(component))),
                ..built_in()
            }
        } else if PRIMITIVES.iter().any(|primitive| primitive.1 == name) {
            built_in()
        } else if let Some((role, file)) = self.read(name) {
            JvmClass {
                superclass: file.superclass.map(required),
                interfaces: file.interfaces.iter().copied().map(required).collect(),
                role,
                flags: flags_of(file.access_flags),
                file: Some(file),
                ..self.blank(name)
            }
        } else {
            self.blank(name)
        })
    }

    /// A missing class of this name, whether or not there is a real one.
    fn missing_twin(&self, name: &'static str) -> &'static JvmClass {
        arena::alloc(self.blank(name))
    }

    fn blank(&self, name: &'static str) -> JvmClass {
        JvmClass {
            number: self.count.fetch_add(1, Ordering::Relaxed),
            name,
            role: Role::Missing,
            flags: Flags::PUBLIC,
            file: None,
            superclass: None,
            interfaces: Vec::new(),
            component: None,
            is_simulated: OnceLock::new(),
            members: OnceLock::new(),
            ancestry: OnceLock::new(),
            links: OnceLock::new(),
        }
    }
}
