//! The observable modules, and which of their packages the module being compiled may use.

use super::module::{Descriptor, Module, Origin};
use super::module_path::{ModulePath, ModulePathFault};
use super::{Paths, Target};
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
    /// The folder of `-d`, whose classes belong to a named module that is being compiled.
    pub output: Option<Location>,
    pub faults: Vec<ModulePathFault>,
    readable: OnceLock<Vec<Name>>,
}

/// The module that `--patch-module` puts a source file in.
fn patched_module(paths: &Paths, source: &Path) -> Option<Name> {
    let holds = |folder: &PathBuf| classfile::is_within(source, folder);
    paths.patches.iter().find(|patch| patch.1.iter().any(holds)).map(|patch| patch.0)
}

impl Graph {
    pub fn new(paths: &'static Paths, target: &Target) -> Result<Graph, ReadError> {
        let of_jdk = |(name, location)| Module::new(name, Origin::Jdk, vec![location].leak());
        let mut modules: Vec<Module> = paths.open_jdk()?.into_iter().map(of_jdk).collect();
        modules.sort_by_key(|module| module.name.as_str() != "java.base");
        let entries = if paths.has_modules { &paths.module_path[..] } else { &[] };
        let module_path = ModulePath::open(entries, paths.target)?;
        modules.extend(module_path.modules);
        // Of two modules with one name, the first hides the second.
        let mut seen = FxHashSet::default();
        modules.retain(|module| seen.insert(module.name));
        modules.push(Module::new(names::EMPTY, Origin::Unnamed, paths.open_class_path()?));
        for (name, entries) in &paths.patches {
            if let Some(module) = modules.iter_mut().find(|module| module.name == *name) {
                module.patches = classfile::open_path(entries, paths.target)?.leak();
            }
        }
        let mut graph = Graph {
            current: modules.len() - 1,
            modules,
            paths,
            output: None,
            faults: module_path.faults,
            readable: OnceLock::new(),
        };
        if paths.has_modules {
            graph.choose_current(target)?;
        }
        Ok(graph)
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
        let modules = &mut self.modules;
        self.current = modules.iter().position(|module| module.name == name).unwrap_or_else(|| {
            modules.push(Module::new(name, Origin::Source, &[]));
            modules.len() - 1
        });
        // A declaration replaces any module of that name, even one of the JDK, but not its patches.
        if let Some((_, descriptor)) = declared.filter(|declared| declared.0 == name) {
            let module = &mut modules[self.current];
            let (patches, descriptor) = (module.patches, descriptor.into());
            *module = Module { name, origin: Origin::Source, patches, locations: &[], descriptor };
        }
        self.output = output;
        Ok(())
    }

    pub fn current(&self) -> &Module {
        &self.modules[self.current]
    }

    pub fn module(&self, name: Name) -> Option<&Module> {
        self.modules.iter().find(|module| module.name == name)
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
            || current.is_unnamed() && self.is_root(module)
            || self.readable_modules().contains(&module.name)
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
