//! Finds the classes that the command line does not name: in the JDK, on the module path, the class
//! path and the source path. A class file becomes a symbol one layer at a time.

mod binary;
mod conflicts;
#[cfg(fuzzing)]
pub mod fuzzing;
mod graph;
mod inventory;
mod module;
mod module_path;
mod paths;
mod precedence;
mod source_module;

pub use binary::annotations::{
    TypeAnnotation, component_annotations, stored_annotations, type_annotations_of,
    type_parameter_annotations,
};
pub use binary::bridges::{has_bridge, may_lack_bridges};
pub use binary::parameters::parameters_of;
pub use binary::version::NEWEST_MAJOR_VERSION;
pub use conflicts::Conflict;
pub use inventory::{Directive, ModuleContents, class_file_path, place_of_initializer};
pub use module::Exposure;
pub use module_path::ModulePathFault;
pub use paths::{AddedExport, Paths, Platform};
pub use source_module::SourceModule;

use crate::classfile::{self, ClassFile, Damage, Entry, Location, ReadError};
use crate::model::symbols::{Class, Definition, Finder, ModuleName, NameMap, Package, Visibility};
use binary::{BinaryClass, version};
use clinit_grammar::{Name, arena, ast};
use graph::Graph;
use module::{Module, Origin};
use precedence::Search;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

/// What decides which module is being compiled.
pub struct Target<'a> {
    pub declaration: Option<&'static ast::ModuleDeclaration>,
    pub sources: &'a [PathBuf],
    pub output: Option<&'a Path>,
}

/// Parses a source that was found for a class, and defines the classes in it.
pub type SourceLoader = Box<dyn Fn(Entry, &'static Class) + Send + Sync>;

/// What is wrong with a file that was needed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Unusable {
        class: String,
        error: ReadError,
    },
    /// It was compiled with `--enable-preview` for this release.
    UsesPreview {
        path: PathBuf,
        release: u16,
    },
    /// It is of the next release, and is read all the same.
    Newer {
        path: PathBuf,
        major_version: u16,
    },
}

/// Sorted, since threads find them in any order.
#[derive(Default)]
pub struct Faults(Mutex<BTreeSet<Fault>>);

pub struct Library {
    graph: Graph,
    source_path: Option<Vec<Location>>,
    /// What the boot class path has before the JDK's classes, and after them.
    boot_path: [Vec<Location>; 2],
    paths: &'static Paths,
    load_source: SourceLoader,
    /// The module that each package was found in.
    homes: NameMap<Option<&'static Module>>,
    /// Lets one thread load a source while the others that need it wait.
    loading: Mutex<FxHashMap<&'static Class, &'static OnceLock<()>>>,
    faults: Faults,
    /// Those that were read from a class file outside the JDK.
    outside_jdk: Mutex<Vec<&'static Class>>,
}

impl Faults {
    fn insert(&self, fault: Fault) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(fault);
    }

    fn add(&self, class: &'static Class, error: ReadError) {
        self.insert(Fault::Unusable { class: class.name_in_package().to_string(), error });
    }

    fn bad_class(&self, class: &'static Class, path: &Path, damage: &Damage) {
        self.add(class, ReadError::new(path, damage));
    }
}

/// Whether the class comes from a class file.
pub fn is_compiled(class: &'static Class) -> bool {
    BinaryClass::of(class).is_some()
}

/// The name of the source that its class file records.
pub fn source_file_of(class: &'static Class) -> Option<&'static str> {
    let file = &BinaryClass::of(class)?.file;
    file.text(file.attributes.index("SourceFile").ok()??).ok()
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
        let source_path = source_path.map(|path| classfile::open_path(path, paths.target));
        let open = |path| classfile::open_class_path(path, paths.target);
        Ok(arena::alloc(Library {
            boot_path: [open(&paths.platform.before_jdk)?, open(&paths.platform.after_jdk)?],
            graph: Graph::new(paths, target)?,
            source_path: source_path.transpose()?,
            paths,
            load_source,
            homes: NameMap::default(),
            loading: Mutex::default(),
            faults: Faults::default(),
            outside_jdk: Mutex::default(),
        }))
    }

    pub fn take_faults(&self) -> BTreeSet<Fault> {
        std::mem::take(&mut self.faults.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The modules that a flag names and that are nowhere.
    pub fn missing_roots(&self) -> impl Iterator<Item = &str> {
        let added = self.graph.paths.added_modules.iter().map(String::as_str);
        let patched = self.paths.patches.iter().map(|patch| &patch.0);
        let others = patched.chain(&self.paths.platform.limited_modules);
        let added = added.chain(others.map(|name| name.as_str()));
        let is_keyword = |name: &str| matches!(name, "ALL-SYSTEM" | "ALL-MODULE-PATH" | "");
        added.filter(move |name| !is_keyword(name) && self.graph.module(Name::new(name)).is_none())
    }

    pub fn module_path_faults(&self) -> &[ModulePathFault] {
        &self.graph.faults
    }

    /// The modules that are nowhere, although one that is read requires them transitively.
    pub fn missing_dependencies(&self) -> Vec<ModuleName> {
        let required = self.graph.current().descriptor().required_modules().collect::<Vec<_>>();
        let mut implied = self.graph.closure(required.clone(), true);
        implied.retain(|name| !required.contains(name) && self.graph.module(*name).is_none());
        implied
    }

    pub fn conflicts(&self) -> Vec<Conflict> {
        conflicts::find(&self.graph)
    }

    /// Whether a module requires the one being compiled, directly or not.
    pub fn depends_on_current_module(&self, name: ModuleName) -> bool {
        self.graph.closure(vec![name], false).contains(&self.current_module())
    }

    /// Whether the module being compiled has a declaration, in a source or a class file.
    pub fn is_explicit_module(&self) -> bool {
        self.graph.current().descriptor().is_declared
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
        let module = self.exporting_module(package, &folder_of(package));
        module.filter(|_| self.paths.has_modules).map(|module| module.name)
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
    /// to one that hides it. Without modules, the class path only adds to a package of the JDK.
    fn home(&'static self, package: &'static Package) -> Option<&'static Module> {
        let name = package.name;
        if let Some(home) = self.homes.get(name) {
            return home;
        }
        let (folder, current) = (&folder_of(name), self.graph.current());
        let is_own = || {
            package.has_sources()
                || current.contains(name, folder)
                || self.boot_path.iter().flatten().any(|each| each.has_package(folder))
                || self.source_path.iter().flatten().any(|each| each.has_package(folder))
        };
        let home = if package.is_unnamed() || package.has_sources() && self.paths.has_modules {
            Some(current)
        } else {
            self.exporting_module(name, folder).or_else(|| is_own().then_some(current)).or_else(
                || {
                    let all = self.graph.modules.iter().filter(|each| each.contains(name, folder));
                    all.min_by_key(|each| !self.graph.reads(each))
                },
            )
        };
        self.homes.insert(name, home)
    }

    fn places(
        &'static self,
        package: &'static Package,
    ) -> impl Iterator<Item = (&'static Location, &'static str)> {
        self.home(package).into_iter().flat_map(|home| self.searches(home)).flat_map(Search::places)
    }

    /// Where the classes of a package of `home` are sought, in order.
    fn searches(&'static self, home: &'static Module) -> [Search; 3] {
        let current = self.graph.current();
        let source_path = self.source_path.as_deref();
        let nowhere = Search::default();
        if !self.paths.has_modules || home.is_unnamed() && current.is_unnamed() {
            let platform = if home.is_unnamed() { &[] } else { home.locations };
            let sources = source_path.unwrap_or(current.locations);
            let [before, after] = &self.boot_path;
            let classes = [before, platform, after, current.locations];
            return [Search { classes, sources }, nowhere, nowhere];
        }
        let is_current = home.name == current.name;
        let sources = source_path.filter(|_| is_current).unwrap_or(home.sources);
        // In a named module, a class file wins over the source path however old it is.
        [
            Search {
                classes: [home.patches, home.output.as_slice(), &[], &[]],
                sources: home.patches,
            },
            Search { classes: [home.locations, &[], &[], &[]], sources: &[] },
            Search { sources, ..nowhere },
        ]
    }

    fn define_from_source(&'static self, class: &'static Class, location: &Location, folder: &str) {
        let once = *(self.loading.lock().unwrap_or_else(PoisonError::into_inner))
            .entry(class)
            .or_insert_with(|| arena::alloc(OnceLock::new()));
        once.get_or_init(|| {
            match location.read(folder, &format!("{}.java", class.name_in_package())) {
                Some(Ok(entry)) => {
                    self.note_needed(class, &entry.path);
                    (self.load_source)(entry, class);
                }
                Some(Err(error)) => self.faults.add(class, error),
                None => {}
            }
        });
    }

    /// Has a source of another module compiled in that module's turn.
    fn note_needed(&'static self, class: &'static Class, source: &Path) {
        let module = self.home(class.package).and_then(|home| home.on_source_path);
        if let Some(module) = module.filter(|_| self.is_compiled_elsewhere(class.package))
            && !self.is_given(class)
        {
            module.add_needed(source.to_owned());
        }
    }

    /// Whether its source is on the command line, for another module's turn.
    fn is_given(&'static self, class: &'static Class) -> bool {
        let module = self.home(class.package).and_then(|home| home.on_source_path);
        let file = || PathBuf::from(format!("{}.java", class.binary_name()));
        module.is_some_and(|module| module.given.contains(&file()))
            && self.is_compiled_elsewhere(class.package)
    }

    fn decode(
        &'static self,
        class: &'static Class,
        entry: Entry,
    ) -> Result<BinaryClass, ReadError> {
        let Entry { path, bytes } = entry;
        let file = ClassFile::parse(bytes).map_err(|damage| ReadError::new(&path, damage))?;
        let caveat =
            version::check(&file, &path).map_err(|damage| ReadError::new(&path, damage))?;
        caveat.into_iter().for_each(|fault| self.faults.insert(fault));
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
        let (source_file, class_file) = (&format!("{name}.java"), &format!("{name}.class"));
        let is_given = self.is_given(class);
        for search in self.searches(module) {
            if let Some(location) = search.source(folder, source_file)
                && (self.paths.prefers_source
                    || is_given
                    || !search.prefers_class(folder, source_file, class_file))
            {
                self.define_from_source(class, location, folder);
                return None;
            }
            if !is_given && let Some(entry) = search.read_class(folder, class_file) {
                if module.origin != Origin::Jdk {
                    self.outside_jdk.lock().unwrap_or_else(PoisonError::into_inner).push(class);
                }
                let decoded = entry.and_then(|entry| self.decode(class, entry));
                return Some(arena::alloc(decoded.map_err(|e| self.faults.add(class, e)).ok()?));
            }
        }
        None
    }

    fn list(&'static self, package: &'static Package) -> Option<FxHashSet<&'static str>> {
        let (folder, mut stems) = (folder_of(package.name), FxHashSet::default());
        for (location, extension) in self.places(package) {
            let files = location.files(&folder)?.into_iter();
            stems.extend(files.filter_map(|file| file.strip_suffix(extension)));
        }
        Some(stems)
    }

    fn may_have(&'static self, package: &'static Package, stem: &str) -> bool {
        let folder = folder_of(package.name);
        let mut places = self.places(package);
        places.any(|(location, extension)| location.may_have(&folder, &[stem, extension].concat()))
    }

    fn has_package(&'static self, package: &'static Package) -> bool {
        self.home(package).is_some()
    }

    fn module_of(&'static self, package: &'static Package) -> ModuleName {
        let home = self.home(package).filter(|_| self.paths.has_modules);
        home.unwrap_or(self.graph.current()).name
    }

    fn visibility(&'static self, package: &'static Package) -> Visibility {
        let home = self.home(package);
        home.map_or(Visibility::Visible, |module| self.graph.visibility(module, package.name))
    }

    fn is_compiled_elsewhere(&'static self, package: &'static Package) -> bool {
        !self.paths.module_sources.is_empty() && package.module() != self.current_module()
    }

    fn imported_packages(
        &'static self,
        name: ModuleName,
        importer: &'static Package,
    ) -> Result<Vec<Name>, String> {
        let elsewhere = self.home(importer).filter(|_| self.is_compiled_elsewhere(importer));
        let module = self.graph.module(name).ok_or(format!("imported module not found: {name}"))?;
        if elsewhere.is_none() && !self.graph.reads(module) {
            return Err(match self.graph.current() {
                current if current.is_unnamed() => format!("unnamed module does not read: {name}"),
                current => format!("module {} does not read: {name}", current.name),
            });
        }
        let mut packages = Vec::new();
        for name in self.graph.closure(vec![name], true) {
            let Some(module) = self.graph.module(name) else { continue };
            let reader = elsewhere.unwrap_or(self.graph.current());
            packages.extend(self.graph.exported_packages(module, reader));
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
            folders.retain(|folder| module.locations[0].has(folder, &file));
            folders.sort();
            found
                .extend(folders.iter().map(|folder| Name::new(&format!("{folder}/{simple_name}"))));
        }
        found
    }
}
