//! The observable modules, and which of their packages the module being compiled may use.

mod queries;

use super::module::{Descriptor, Module, Origin};
use super::module_path::{ModulePath, ModulePathFault};
use super::{Paths, SourceModule, Target};
use crate::classfile::{self, Location, ReadError};
use crate::model::lookup::dotted;
use crate::model::symbols::Visibility;
use clinit_grammar::{Name, names};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const ALL_UNNAMED: &str = "ALL-UNNAMED";

pub(super) struct Graph {
    /// `java.base` comes first, so that most programs decode no other descriptor.
    pub modules: Vec<Module>,
    current: usize,
    pub paths: &'static Paths,
    /// `None` if all are observable.
    observable: Option<Vec<Name>>,
    pub faults: Vec<ModulePathFault>,
    readable: OnceLock<Vec<Name>>,
}

/// The module that `--patch-module` puts a source file in.
fn patched_module(paths: &Paths, source: &Path) -> Option<Name> {
    let holds = |folder: &PathBuf| classfile::is_within(source, folder);
    paths.patches.iter().find(|patch| patch.1.iter().any(holds)).map(|patch| patch.0)
}

/// Of two modules with one name, the first hides the second.
fn compiled_modules(paths: &Paths) -> Result<ModulePath, ReadError> {
    let open = |path| ModulePath::open(if paths.has_modules { path } else { &[] }, paths.target);
    let ModulePath { mut modules, mut faults } = open(&paths.platform.upgrade_module_path[..])?;
    for module in modules.iter_mut().filter(|module| module.origin == Origin::ModulePath) {
        module.origin = Origin::Jdk;
    }
    let of_jdk = |(name, location)| Module::new(name, Origin::Jdk, vec![location].leak());
    modules.extend(paths.open_jdk()?.into_iter().map(of_jdk));
    let module_path = open(&paths.module_path[..])?;
    modules.extend(module_path.modules);
    faults.extend(module_path.faults);
    let mut seen = FxHashSet::default();
    modules.retain(|module| seen.insert(module.name));
    modules.sort_by_key(|module| module.name.as_str() != "java.base");
    Ok(ModulePath { modules, faults })
}

impl Graph {
    pub fn new(paths: &'static Paths, target: &Target) -> Result<Graph, ReadError> {
        let ModulePath { mut modules, faults } = compiled_modules(paths)?;
        let current = modules.len();
        modules.push(Module::new(names::EMPTY, Origin::Unnamed, paths.open_class_path()?));
        let (observable, readable) = Default::default();
        let mut graph = Graph { modules, current, paths, observable, faults, readable };
        paths.module_sources.iter().try_for_each(|source| graph.add_source_module(source))?;
        if paths.has_modules {
            graph.choose_current(target)?;
        }
        for module in &mut graph.modules {
            module.patches =
                classfile::open_path(paths.patch_of(module.name), paths.target)?.leak();
        }
        graph.observable = graph.limit();
        Ok(graph)
    }

    fn position(&self, name: Name) -> Option<usize> {
        self.modules.iter().position(|module| module.name == name)
    }

    fn find_or_add(&mut self, name: Name) -> usize {
        self.position(name).unwrap_or_else(|| {
            self.modules.push(Module::new(name, Origin::Source, &[]));
            self.modules.len() - 1
        })
    }

    fn add_source_module(&mut self, source: &'static SourceModule) -> Result<(), ReadError> {
        if source.declaration.is_none() && self.position(source.name).is_none() {
            return Ok(());
        }
        let index = self.find_or_add(source.name);
        let module = &mut self.modules[index];
        if let Some(syntax) = source.declaration {
            let version = source.version.map(Name::as_str);
            module.declare(Descriptor { version, ..Descriptor::from_syntax(syntax) });
        }
        module.sources = classfile::open_path(&source.roots, self.paths.target)?.leak();
        module.output = Some(Location::open(&source.output, self.paths.target)?);
        module.on_source_path = Some(source);
        Ok(())
    }

    fn choose_current(&mut self, target: &Target) -> Result<(), ReadError> {
        let paths = self.paths;
        let output = target.output.map(|path| Location::open(path, paths.target)).transpose()?;
        let declared = match (target.declaration, &output) {
            (Some(syntax), _) => Some((dotted(syntax.name), Descriptor::from_syntax(syntax))),
            (None, Some(output)) => Descriptor::read(output)?,
            (None, None) => None,
        };
        let patched = target.sources.iter().find_map(|source| patched_module(paths, source));
        let Some(name) = patched.or(declared.as_ref().map(|declared| declared.0)) else {
            return Ok(());
        };
        self.current = self.find_or_add(name);
        let module = &mut self.modules[self.current];
        if let Some((_, descriptor)) = declared.filter(|declared| declared.0 == name) {
            module.declare(descriptor);
        }
        module.output = output;
        Ok(())
    }

    /// The modules that `--limit-modules` leaves.
    fn limit(&self) -> Option<Vec<Name>> {
        let limited = Some(&self.paths.platform.limited_modules).filter(|all| !all.is_empty())?;
        let mut left = self.closure(limited.clone(), false);
        left.extend(self.paths.added_modules.iter().map(|name| Name::new(name)));
        left.extend([Name::new("java.base"), names::EMPTY, self.current().name]);
        let compiled = self.paths.module_sources.iter().filter(|source| !source.given.is_empty());
        left.extend(compiled.map(|source| source.name));
        Some(left)
    }

    pub fn current(&self) -> &Module {
        &self.modules[self.current]
    }

    fn is_observable(&self, name: Name) -> bool {
        self.observable.as_ref().is_none_or(|all| all.contains(&name))
    }

    pub fn module(&self, name: Name) -> Option<&Module> {
        self.modules.iter().find(|module| module.name == name && self.is_observable(name))
    }

    /// `roots` and what they require, either at all or only transitively.
    pub fn closure(&self, mut roots: Vec<Name>, only_transitive: bool) -> Vec<Name> {
        let mut next = 0;
        while let Some(&name) = roots.get(next) {
            next += 1;
            let Some(module) = self.module(name) else { continue };
            let requires = module.descriptor().requires.iter();
            let requires = requires.filter(|edge| edge.1 || !only_transitive).map(|edge| edge.0);
            // Automatic modules imply each other.
            let siblings = self.modules.iter().filter(|other| {
                module.origin == Origin::Automatic && other.origin == Origin::Automatic
            });
            for required in requires.chain(siblings.map(|other| other.name)) {
                if !roots.contains(&required) {
                    roots.push(required);
                }
            }
        }
        roots
    }

    fn is_root(&self, module: &Module) -> bool {
        let is_added = |name: &str| self.paths.added_modules.iter().any(|added| added == name);
        is_added(module.name.as_str())
            || match module.origin {
                Origin::Jdk => is_added("ALL-SYSTEM") || self.is_default_root(module),
                _ => is_added("ALL-MODULE-PATH"),
            }
    }

    /// Releases 9 and 10 leave out what `java.se` does not require, such as the Java EE modules.
    fn is_default_root(&self, module: &Module) -> bool {
        let name = module.name.as_str();
        let is_left_out = self.paths.release < 11 && name.starts_with("java.") && name != "java.se";
        !is_left_out && !module.descriptor().is_opt_in
    }

    /// The module graph: the roots and all that they require.
    pub fn resolved(&self) -> Vec<Name> {
        let current = self.current();
        let is_root = |module: &&Module| {
            let is_added = |added: &String| added == module.name.as_str();
            if current.is_unnamed() {
                !module.is_unnamed() && self.is_root(module)
            } else {
                module.name == current.name || self.paths.added_modules.iter().any(is_added)
            }
        };
        let roots = self.modules.iter().filter(is_root).map(|module| module.name);
        self.closure(roots.collect(), false)
    }

    /// What the module being compiled reads, in the order of its `requires` directives.
    pub fn readable_modules(&self) -> &[Name] {
        let current = self.current();
        self.readable.get_or_init(|| {
            if current.is_unnamed() {
                return self.resolved();
            }
            let added = self.paths.added_reads.iter().filter(|read| read.0 == current.name);
            let added = added.map(|read| Name::new(read.1.trim_start_matches(ALL_UNNAMED)));
            let direct = current.descriptor().required_modules().chain(added);
            let mut all: Vec<Name> =
                direct.flat_map(|name| self.closure(vec![name], true)).collect();
            let mut seen = FxHashSet::default();
            all.retain(|&name| seen.insert(name));
            all
        })
    }

    pub fn reads(&self, module: &Module) -> bool {
        let current = self.current();
        module.name == current.name
            || module.name.as_str() == "java.base"
            || self.is_observable(module.name)
                && (current.is_unnamed() && self.is_root(module)
                    || self.readable_modules().contains(&module.name))
    }

    /// The packages that `--add-exports` gives to `reader`.
    fn added_exports(&self, module: &Module, reader: &Module) -> impl Iterator<Item = Name> {
        let target = if reader.is_unnamed() { ALL_UNNAMED } else { reader.name.as_str() };
        let added = self.paths.added_exports.iter();
        let added =
            added.filter(move |added| added.module == module.name && added.target == target);
        added.map(|added| added.package)
    }

    fn exports(&self, module: &Module, package: Name, reader: &Module) -> bool {
        let descriptor = module.descriptor();
        let includes_reader =
            |friends: &Vec<Name>| friends.is_empty() || friends.contains(&reader.name);
        !descriptor.is_declared
            || descriptor.exports.get(&package).is_some_and(includes_reader)
            || self.added_exports(module, reader).any(|added| added == package)
    }

    /// What `module` exports to `reader`, in order of name.
    pub fn exported_packages(&self, module: &Module, reader: &Module) -> Vec<Name> {
        let mut packages: Vec<Name> = module.descriptor().exports.keys().copied().collect();
        packages.retain(|&package| self.exports(module, package, reader));
        packages.extend(self.added_exports(module, reader));
        if module.origin == Origin::Automatic {
            packages.extend(module.archived_packages());
        }
        packages.sort_by_key(|package| package.as_str());
        packages.dedup();
        packages
    }

    pub fn visibility(&self, module: &Module, package: Name) -> Visibility {
        let current = self.current();
        let describe = |module: &Module| {
            if module.is_unnamed() {
                "the unnamed module".to_owned()
            } else {
                format!("module {}", module.name)
            }
        };
        let reason = if module.name == current.name || !self.paths.has_modules {
            return Visibility::Visible;
        } else if !self.reads(module) && current.is_unnamed() {
            "which is not in the module graph".to_owned()
        } else if !self.reads(module) {
            format!("but {} does not read it", describe(current))
        } else if self.exports(module, package, current) {
            return Visibility::Visible;
        } else if module.descriptor().exports.contains_key(&package) {
            format!("which does not export it to {}", describe(current))
        } else {
            "which does not export it".to_owned()
        };
        let home = describe(module);
        Visibility::Hidden(format!("package {package} is declared in {home}, {reason}"))
    }
}
