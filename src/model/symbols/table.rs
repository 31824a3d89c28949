//! The table of all packages and classes of one compilation.

use super::{Class, Definition, NameMap, first_result};
use clinit_grammar::{Name, arena, names};
use rustc_hash::FxHashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// A module's name; empty for the unnamed module.
pub type ModuleName = Name;

/// Whether the module being compiled may use a package (JLS 7.4.3).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Visibility {
    Visible,
    /// Holds javac's explanation: "package p is declared in module m, which does not export it".
    Hidden(String),
}

/// The JDK, the class path, the source path and the module graph.
pub trait Finder: Sync + Send {
    /// Looks for a class that no source named on the command line declares.
    fn find(&'static self, class: &'static Class) -> Option<&'static dyn Definition>;
    /// The names, without extension, of the package's class files and sources on all paths.
    /// `None` if one of the paths cannot be listed.
    fn list(&'static self, package: &'static Package) -> Option<FxHashSet<&'static str>>;
    /// False if no path has a class file or a source of this name.
    fn may_have(&'static self, package: &'static Package, stem: &str) -> bool;
    /// Whether some path holds a class or a source of this very package.
    fn has_package(&'static self, package: &'static Package) -> bool;
    fn module_of(&'static self, package: &'static Package) -> ModuleName;
    fn visibility(&'static self, package: &'static Package) -> Visibility;
    /// Whether it is in another module of the module source path. What the sources there may see
    /// is checked when that module is compiled.
    fn is_compiled_elsewhere(&'static self, package: &'static Package) -> bool;
    /// The packages that `import module` brings in (JLS 7.5.5), or javac's headline if it fails.
    fn imported_packages(
        &'static self,
        module: ModuleName,
        importer: &'static Package,
    ) -> Result<Vec<Name>, String>;
    /// The binary names of the JDK's exported classes with this simple name, to suggest an import.
    fn classes_named(&'static self, simple_name: Name) -> Vec<Name>;
}

/// Each exists once, whether or not anything is in it.
pub struct Package {
    pub symbols: &'static Symbols,
    /// With dots.
    pub name: Name,
    classes: NameMap<&'static Class>,
    listing: OnceLock<Option<FxHashSet<&'static str>>>,
    /// The names that were sought in vain, only if there is no listing.
    absent: NameMap<()>,
    subpackages: NameMap<&'static Package>,
    has_sources: AtomicBool,
    has_sources_below: AtomicBool,
    is_on_a_path: OnceLock<bool>,
    module: OnceLock<ModuleName>,
    visibility: OnceLock<Visibility>,
}

impl Package {
    pub fn is_unnamed(&self) -> bool {
        self.name == names::EMPTY
    }

    /// The class with a name such as `Map$Entry`. It is not searched for, and may not exist.
    pub fn class(&'static self, name: Name) -> &'static Class {
        self.classes.get_or_insert(name, || {
            let class = Class::unlisted(self);
            class.set_binary_name(match self.is_unnamed() {
                true => name,
                false => {
                    Name::new(&[&self.name.as_str().replace('.', "/"), "/", name.as_str()].concat())
                }
            });
            class
        })
    }

    /// The class, if it exists. A miss makes no symbol, since each simple name of a file is sought
    /// in every package that it imports on demand.
    pub fn find_class(&'static self, name: Name) -> Option<&'static Class> {
        let known = self.classes.get(name);
        let class = known.or_else(|| self.has_file_for(name).then(|| self.class(name)))?;
        class.exists().then_some(class)
    }

    /// The files that may hold a class: its own, and the source of the class around it.
    pub fn file_stems(name: Name) -> impl Iterator<Item = &'static str> {
        let outermost = name.has_dollar().then(|| name.as_str().split('$').next()).flatten();
        std::iter::once(name.as_str()).chain(outermost)
    }

    fn listing(&'static self) -> Option<&'static FxHashSet<&'static str>> {
        first_result(&self.listing, || self.symbols.finder.list(self)).as_ref()
    }

    fn has_file_for(&'static self, name: Name) -> bool {
        let mut stems = Package::file_stems(name);
        if let Some(listing) = self.listing() {
            return stems.any(|stem| listing.contains(stem));
        } else if self.absent.get(name).is_some() {
            return false;
        }
        let is_found = stems.any(|stem| self.symbols.finder.may_have(self, stem));
        if !is_found {
            self.absent.insert(name, ());
        }
        is_found
    }

    /// One of the `file_stems` of each class, in no order. `None` if they cannot be listed.
    pub fn possible_classes(&'static self) -> Option<Vec<&'static str>> {
        let mut names = Vec::from_iter(self.listing()?.iter().copied());
        self.classes.for_each_name(&mut |name| names.push(name.as_str()));
        Some(names)
    }

    pub fn subpackage(&self, name: Name) -> &'static Package {
        match self.is_unnamed() {
            true => self.symbols.package(name),
            false => self.subpackages.get_or_insert(name, || {
                self.symbols.package(Name::new(&format!("{}.{name}", self.name)))
            }),
        }
    }

    pub fn mark_as_having_sources(&self) {
        if self.has_sources.swap(true, Ordering::Relaxed) {
            return;
        }
        let name = self.name.as_str();
        for (dot, _) in name.match_indices('.') {
            let above = self.symbols.package(Name::new(&name[..dot]));
            above.has_sources_below.store(true, Ordering::Relaxed);
        }
    }

    pub fn has_sources(&self) -> bool {
        self.has_sources.load(Ordering::Relaxed)
    }

    /// Whether one of its subpackages is being compiled.
    pub fn has_sources_below(&self) -> bool {
        self.has_sources_below.load(Ordering::Relaxed)
    }

    pub fn exists(&'static self) -> bool {
        self.has_sources()
            || *self.is_on_a_path.get_or_init(|| self.symbols.finder.has_package(self))
    }

    pub fn module(&'static self) -> ModuleName {
        *first_result(&self.module, || self.symbols.finder.module_of(self))
    }

    pub fn is_compiled_elsewhere(&'static self) -> bool {
        self.symbols.finder.is_compiled_elsewhere(self)
    }

    pub fn visibility_in(&'static self, viewer: &'static Package) -> &'static Visibility {
        match first_result(&self.visibility, || self.symbols.finder.visibility(self)) {
            Visibility::Hidden(_) if viewer.is_compiled_elsewhere() => &Visibility::Visible,
            visibility => visibility,
        }
    }
}

pub struct Symbols {
    pub leniency: Leniency,
    pub finder: &'static dyn Finder,
    /// The version of the language: 8 to 25.
    pub release: u8,
    /// A declaration in a source on a path has an error, which a body that uses it does not repeat.
    pub has_faulty_source: AtomicBool,
    packages: NameMap<&'static Package>,
    by_binary_name: NameMap<&'static Class>,
    known: OnceLock<KnownClasses>,
}

/// What is accepted although javac rejects it. No class file that stays is compiled with any of it.
#[derive(Clone, Copy, Default)]
pub struct Leniency {
    /// A public class in a file of another name, and a first line with `#!`, as `java` takes them.
    pub any_file_name: bool,
    /// They are compiled as if the name were qualified.
    pub forward_references: bool,
    /// Members without a class around them.
    pub class_bodies: bool,
}

impl Symbols {
    pub fn new(finder: &'static dyn Finder, release: u8, leniency: Leniency) -> &'static Symbols {
        let (packages, by_binary_name) = Default::default();
        let (has_faulty_source, known) = Default::default();
        arena::alloc(Symbols {
            leniency,
            finder,
            release,
            has_faulty_source,
            packages,
            by_binary_name,
            known,
        })
    }

    /// `name` has dots.
    pub fn package(&'static self, name: Name) -> &'static Package {
        self.packages.get_or_insert(name, || {
            arena::alloc(Package {
                symbols: self,
                name,
                classes: NameMap::default(),
                listing: OnceLock::new(),
                absent: NameMap::default(),
                subpackages: NameMap::default(),
                has_sources: AtomicBool::new(false),
                has_sources_below: AtomicBool::new(false),
                is_on_a_path: OnceLock::new(),
                module: OnceLock::new(),
                visibility: OnceLock::new(),
            })
        })
    }

    /// `binary_name` has slashes. The class is not searched for, and may not exist.
    pub fn class(&'static self, binary_name: &str) -> &'static Class {
        self.by_binary_name.get_or_insert(Name::new(binary_name), || {
            let (package, name) = binary_name.rsplit_once('/').unwrap_or(("", binary_name));
            self.package(Name::new(&package.replace('/', "."))).class(Name::new(name))
        })
    }

    pub fn known(&'static self) -> &'static KnownClasses {
        self.known.get_or_init(|| KnownClasses::new(self))
    }
}

macro_rules! known_classes {
    ($($field:ident = $name:literal,)*) => {
        /// The classes that the language itself names. None is read until it is used.
        pub struct KnownClasses {
            $(pub $field: &'static Class,)*
        }

        impl KnownClasses {
            fn new(symbols: &'static Symbols) -> KnownClasses {
                KnownClasses { $($field: symbols.class($name),)* }
            }
        }
    };
}

known_classes! {
    object = "java/lang/Object",
    string = "java/lang/String",
    class = "java/lang/Class",
    enum_class = "java/lang/Enum",
    record = "java/lang/Record",
    throwable = "java/lang/Throwable",
    error = "java/lang/Error",
    exception = "java/lang/Exception",
    runtime_exception = "java/lang/RuntimeException",
    cloneable = "java/lang/Cloneable",
    serializable = "java/io/Serializable",
    iterable = "java/lang/Iterable",
    auto_closeable = "java/lang/AutoCloseable",
    boolean = "java/lang/Boolean",
    byte = "java/lang/Byte",
    short = "java/lang/Short",
    character = "java/lang/Character",
    integer = "java/lang/Integer",
    long = "java/lang/Long",
    float = "java/lang/Float",
    double = "java/lang/Double",
    void = "java/lang/Void",
    method_handle = "java/lang/invoke/MethodHandle",
    var_handle = "java/lang/invoke/VarHandle",
    annotation = "java/lang/annotation/Annotation",
    retention = "java/lang/annotation/Retention",
    target = "java/lang/annotation/Target",
    element_type = "java/lang/annotation/ElementType",
    native = "java/lang/annotation/Native",
    repeatable = "java/lang/annotation/Repeatable",
    inherited = "java/lang/annotation/Inherited",
    documented = "java/lang/annotation/Documented",
    deprecated = "java/lang/Deprecated",
    override_annotation = "java/lang/Override",
    safe_varargs = "java/lang/SafeVarargs",
    suppress_warnings = "java/lang/SuppressWarnings",
    functional_interface = "java/lang/FunctionalInterface",
}
