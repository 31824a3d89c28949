//! Finds the classes that the command line does not name: in the JDK, on the module path, the class
//! path and the source path. A class file becomes a symbol one layer at a time.

mod annotations;
mod binary_class;
#[cfg(fuzzing)]
pub mod fuzzing;
mod graph;
mod method_annotations;
mod module;
mod parameters;
mod signature;

pub use method_annotations::annotations_of;
pub use parameters::parameters_of;

use crate::classpath::{self, ClassFile, Damage, Entry, Jdk, Location, ReadError};
use crate::symbols::{Class, Definition, Finder, ModuleName, Package, Visibility};
use binary_class::BinaryClass;
use clinit_grammar::{Name, arena, ast};
use graph::Graph;
use module::{Module, Origin};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

/// Where to look, as the command line says.
#[derive(Clone, Debug)]
pub struct Paths {
    pub jdk: Jdk,
    /// The release whose API the JDK and multi-release jars present.
    pub release: u8,
    /// With `--release`, a module records that number as the version of the JDK.
    pub is_release_given: bool,
    pub class_path: Vec<PathBuf>,
    /// Without one, sources are sought on the class path.
    pub source_path: Option<Vec<PathBuf>>,
    pub module_path: Vec<PathBuf>,
    pub patches: Vec<(Name, Vec<PathBuf>)>,
    pub added_modules: Vec<String>,
    pub added_exports: Vec<AddedExport>,
    pub added_reads: Vec<(Name, String)>,
    /// Whether a source wins over its class file even if that is newer.
    pub prefers_source: bool,
    /// The language is that of Java 8, to which modules hide nothing.
    pub ignores_exports: bool,
}

#[derive(Clone, Debug)]
pub struct AddedExport {
    pub module: Name,
    pub package: Name,
    pub target: String,
}

/// What decides which module is being compiled.
pub struct Target<'a> {
    pub declaration: Option<&'static ast::ModuleDeclaration>,
    pub first_source: Option<&'a Path>,
    pub output: Option<&'a Path>,
}

/// Parses a source that was found for a class, and defines the classes in it.
pub type SourceLoader = Box<dyn Fn(Entry, &'static Class) + Send + Sync>;

/// A file that was needed and could not be used.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub class: String,
    pub error: ReadError,
}

/// Sorted, since threads find them in any order.
#[derive(Default)]
pub struct Faults(Mutex<BTreeSet<Fault>>);

pub struct Library {
    graph: Graph,
    source_path: Option<Vec<Location>>,
    paths: &'static Paths,
    load_source: SourceLoader,
    /// The module that each package was found in.
    homes: RwLock<FxHashMap<Name, Option<&'static Module>>>,
    /// Lets one thread load a source while the others that need it wait.
    loading: Mutex<FxHashMap<&'static Class, &'static OnceLock<()>>>,
    faults: Faults,
}

impl Paths {
    pub fn new(jdk: Jdk) -> Paths {
        Paths {
            release: jdk.version,
            is_release_given: false,
            jdk,
            class_path: Vec::new(),
            source_path: None,
            module_path: Vec::new(),
            patches: Vec::new(),
            added_modules: Vec::new(),
            added_exports: Vec::new(),
            added_reads: Vec::new(),
            prefers_source: false,
            ignores_exports: false,
        }
    }
}

impl Faults {
    fn add(&self, class: &'static Class, error: ReadError) {
        let fault = Fault { class: class.name_in_package().to_string(), error };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(fault);
    }

    fn bad_class(&self, class: &'static Class, path: &Path, damage: &Damage) {
        self.add(class, ReadError::new(path, damage));
    }
}

fn folder_of(package: Name) -> String {
    package.as_str().replace('.', "/")
}

impl Library {
    pub fn open(
        paths: &'static Paths,
        target: &Target,
        load_source: SourceLoader,
    ) -> Result<&'static Library, ReadError> {
        let source_path = paths.source_path.as_ref();
        let source_path = source_path.map(|path| classpath::open_path(path, paths.release));
        Ok(arena::alloc(Library {
            graph: Graph::new(paths, target)?,
            source_path: source_path.transpose()?,
            paths,
            load_source,
            homes: RwLock::default(),
            loading: Mutex::default(),
            faults: Faults::default(),
        }))
    }

    pub fn take_faults(&self) -> BTreeSet<Fault> {
        std::mem::take(&mut self.faults.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The modules that `--add-modules` or `--patch-module` name and that are nowhere.
    pub fn missing_roots(&self) -> impl Iterator<Item = &str> {
        let added = self.graph.paths.added_modules.iter().map(String::as_str);
        let added = added.chain(self.graph.paths.patches.iter().map(|patch| patch.0.as_str()));
        let is_keyword = |name: &str| matches!(name, "ALL-SYSTEM" | "ALL-MODULE-PATH" | "");
        added.filter(move |name| !is_keyword(name) && self.graph.module(Name::new(name)).is_none())
    }

    /// The module being compiled.
    pub fn current_module(&self) -> ModuleName {
        self.graph.current().name
    }

    /// `None` if no such module is observable; else the version that it records, if any.
    pub fn module_version(&self, name: ModuleName) -> Option<Option<Name>> {
        self.graph.module(name).map(|module| match module.origin {
            Origin::Jdk if self.paths.is_release_given => {
                Some(Name::new(&self.paths.release.to_string()))
            }
            _ => module.descriptor().version.map(Name::new),
        })
    }

    /// The other module that exports this package to the one being compiled.
    pub fn exporter(&'static self, package: Name) -> Option<ModuleName> {
        self.exporting_module(package, &folder_of(package)).map(|module| module.name)
    }

    fn exporting_module(&'static self, package: Name, folder: &str) -> Option<&'static Module> {
        self.graph.modules.iter().find(|module| {
            !folder.is_empty()
                && !module.is_unnamed()
                && module.name != self.current_module()
                && module.contains(package, folder)
                && self.graph.visibility(module, package) == Visibility::Visible
        })
    }

    /// A package belongs to a module that exports it here, else to the module being compiled, else
    /// to one that hides it.
    fn home(&'static self, package: &'static Package) -> Option<&'static Module> {
        let name = package.name;
        if let Some(home) = self.homes.read().unwrap_or_else(PoisonError::into_inner).get(&name) {
            return *home;
        }
        let (folder, current) = (&folder_of(name), self.graph.current());
        let is_own = || {
            package.has_sources()
                || current.contains(name, folder)
                || self.source_path.iter().flatten().any(|each| each.has_package(folder))
        };
        let home = if package.has_sources() || package.is_unnamed() {
            Some(current)
        } else {
            self.exporting_module(name, folder)
                .or_else(|| is_own().then_some(current))
                .or_else(|| self.graph.modules.iter().find(|each| each.contains(name, folder)))
        };
        self.homes.write().unwrap_or_else(PoisonError::into_inner).insert(name, home);
        home
    }

    /// The first of the locations that has the source, unless a class file is at least as new.
    fn choose<'a>(
        &self,
        classes: &'a [Location],
        sources: &'a [Location],
        folder: &str,
        name: Name,
    ) -> Option<&'a Location> {
        let first = |locations: &'a [Location], file: String| {
            locations.iter().find_map(|each| Some((each, each.modified(folder, &file)?)))
        };
        let (location, written) = first(sources, format!("{name}.java"))?;
        let compiled = first(classes, format!("{name}.class")).map(|found| found.1);
        (self.paths.prefers_source || compiled.is_none_or(|time| time < written))
            .then_some(location)
    }

    fn define_from_source(&'static self, class: &'static Class, location: &Location, folder: &str) {
        let once = *(self.loading.lock().unwrap_or_else(PoisonError::into_inner))
            .entry(class)
            .or_insert_with(|| arena::alloc(OnceLock::new()));
        once.get_or_init(|| {
            match location.read(folder, &format!("{}.java", class.name_in_package())) {
                Some(Ok(entry)) => (self.load_source)(entry, class),
                Some(Err(error)) => self.faults.add(class, error),
                None => {}
            }
        });
    }

    fn decode(
        &'static self,
        class: &'static Class,
        entry: Entry,
    ) -> Result<BinaryClass, ReadError> {
        let Entry { path, bytes } = entry;
        let file = ClassFile::parse(bytes).map_err(|damage| ReadError::new(&path, damage))?;
        if file.name != class.binary_name().as_str() {
            let cause = format!("class file contains wrong class: {}", file.name.replace('/', "."));
            return Err(ReadError { path, cause });
        }
        Ok(BinaryClass { file, path, faults: &self.faults })
    }
}

impl Finder for Library {
    /// A source defines the class as a side effect, so the result is then `None`.
    fn find(&'static self, class: &'static Class) -> Option<&'static dyn Definition> {
        let module = self.home(class.package)?;
        let (folder, name) = (&folder_of(class.package.name), class.name_in_package());
        if let Some((outermost, _)) = name.as_str().split_once('$') {
            // If that comes from a source, so do the classes in it.
            class.package.class(Name::new(outermost)).definition();
        }
        let is_current = module.name == self.current_module();
        let sources = match &self.source_path {
            Some(source_path) if is_current => source_path.as_slice(),
            None if is_current && module.is_unnamed() => module.locations.as_slice(),
            _ => &[],
        };
        for (classes, sources) in
            [(&module.patches, &*module.patches), (&module.locations, sources)]
        {
            if let Some(location) = self.choose(classes, sources, folder, name) {
                self.define_from_source(class, location, folder);
                return None;
            }
            let file = format!("{name}.class");
            if let Some(entry) = classes.iter().find_map(|location| location.read(folder, &file)) {
                let decoded = entry.and_then(|entry| self.decode(class, entry));
                return Some(arena::alloc(decoded.map_err(|e| self.faults.add(class, e)).ok()?));
            }
        }
        None
    }

    fn has_package(&'static self, package: &'static Package) -> bool {
        self.home(package).is_some()
    }

    fn module_of(&'static self, package: &'static Package) -> ModuleName {
        self.home(package).unwrap_or(self.graph.current()).name
    }

    fn visibility(&'static self, package: &'static Package) -> Visibility {
        let home = self.home(package);
        home.map_or(Visibility::Visible, |module| self.graph.visibility(module, package.name))
    }

    fn imported_packages(&'static self, name: ModuleName) -> Result<Vec<Name>, String> {
        let module = self.graph.module(name).ok_or(format!("imported module not found: {name}"))?;
        if !self.graph.reads(module) {
            return Err(match self.graph.current() {
                current if current.is_unnamed() => format!("unnamed module does not read: {name}"),
                current => format!("module {} does not read: {name}", current.name),
            });
        }
        let mut packages = Vec::new();
        for name in self.graph.closure(vec![name], true) {
            let Some(module) = self.graph.module(name) else { continue };
            let declared = module.descriptor().exports.keys().copied();
            packages.extend(declared.filter(|&package| self.graph.exports(module, package)));
            if module.origin == Origin::Automatic {
                let folders = module.locations.iter().flat_map(Location::archived_packages);
                packages.extend(folders.map(|folder| Name::new(&folder.replace('/', "."))));
            }
        }
        packages.sort_by_key(|package| package.as_str());
        packages.dedup();
        Ok(packages)
    }

    fn classes_named(&'static self, simple_name: Name) -> Vec<Name> {
        let file = format!("{simple_name}.class");
        let mut found = Vec::new();
        for module in self.graph.modules.iter().filter(|module| module.origin == Origin::Jdk) {
            let public = module.descriptor().exports.iter().filter(|export| export.1.is_empty());
            let mut folders: Vec<String> = public.map(|export| folder_of(*export.0)).collect();
            folders.retain(|folder| module.locations[0].read(folder, &file).is_some());
            folders.sort();
            found
                .extend(folders.iter().map(|folder| Name::new(&format!("{folder}/{simple_name}"))));
        }
        found
    }
}
