//! The observable modules, and which of their packages the module being compiled may use.

use super::module::{Descriptor, Module, Origin, is_jmod};
use super::{Paths, Target};
use crate::classpath::{self, Location, ReadError};
use crate::lookup::dotted;
use crate::symbols::Visibility;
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
    readable: OnceLock<FxHashSet<Name>>,
}

fn open_module_path(entries: &[PathBuf], release: u8) -> Result<Vec<Module>, ReadError> {
    let mut modules = Vec::new();
    for entry in entries {
        match Module::open(entry, release)? {
            Some(module) => modules.push(module),
            None => {
                for child in classpath::children(entry) {
                    if child.is_dir() || classpath::is_jar(&child) || is_jmod(&child) {
                        modules.extend(Module::open(&child, release)?);
                    }
                }
            }
        }
    }
    Ok(modules)
}

/// The module that `--patch-module` puts a source file in.
fn patched_module(paths: &Paths, source: &Path) -> Option<Name> {
    let holds = |folder: &PathBuf| {
        let real = folder.canonicalize().ok().zip(source.canonicalize().ok());
        real.is_some_and(|(folder, source)| source.starts_with(folder))
    };
    paths.patches.iter().find(|patch| patch.1.iter().any(holds)).map(|patch| patch.0)
}

impl Graph {
    pub fn new(paths: &'static Paths, target: &Target) -> Result<Graph, ReadError> {
        let release = paths.release;
        let jdk = paths.jdk.open_modules(release)?.into_iter();
        let mut modules: Vec<Module> =
            jdk.map(|(name, location)| Module::new(name, Origin::Jdk, vec![location])).collect();
        modules.sort_by_key(|module| module.name.as_str() != "java.base");
        modules.extend(open_module_path(&paths.module_path, release)?);
        let class_path = classpath::open_path(&paths.class_path, release)?;
        modules.push(Module::new(names::EMPTY, Origin::Unnamed, class_path));

        let output = target.output.map(|path| Location::open(path, release)).transpose()?;
        let declared = match (target.declaration, &output) {
            (Some(syntax), _) => Some((dotted(syntax.name), Descriptor::from_syntax(syntax))),
            (None, Some(output)) if release > 8 && !paths.ignores_exports => {
                Descriptor::read(output)?
            }
            _ => None,
        };
        let patched = target.first_source.and_then(|source| patched_module(paths, source));
        let name = patched.or(declared.as_ref().map(|declared| declared.0)).unwrap_or(names::EMPTY);
        let current = modules.iter().position(|module| module.name == name).unwrap_or_else(|| {
            modules.push(Module::new(name, Origin::Source, Vec::new()));
            modules.len() - 1
        });
        if let Some((_, mut descriptor)) = declared.filter(|declared| declared.0 == name) {
            let module = &mut modules[current];
            descriptor.packages.extend(&module.descriptor().packages);
            module.descriptor = descriptor.into();
            module.locations.extend(output);
        }
        for (name, entries) in &paths.patches {
            if let Some(module) = modules.iter_mut().find(|module| module.name == *name) {
                module.patches = classpath::open_path(entries, release)?;
            }
        }
        Ok(Graph { modules, current, paths, readable: OnceLock::new() })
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
                Origin::Jdk => {
                    !module.name.as_str().starts_with("jdk.incubator.") || is_added("ALL-SYSTEM")
                }
                _ => is_added("ALL-MODULE-PATH"),
            }
    }

    /// Whether a command-line option's target means the module being compiled.
    fn is_current(&self, target: &str) -> bool {
        let current = self.current();
        target == if current.is_unnamed() { ALL_UNNAMED } else { current.name.as_str() }
    }

    pub fn reads(&self, module: &Module) -> bool {
        let current = self.current();
        if module.name == current.name || module.name.as_str() == "java.base" {
            return true;
        }
        if current.is_unnamed() && self.is_root(module) {
            return true;
        }
        let readable = self.readable.get_or_init(|| {
            if current.is_unnamed() {
                let roots = self.modules.iter().filter(|module| self.is_root(module));
                let roots = roots.map(|module| module.name).collect();
                return self.closure(roots, false).into_iter().collect();
            }
            let added = self.paths.added_reads.iter().filter(|read| read.0 == current.name);
            let added = added.map(|read| Name::new(read.1.trim_start_matches(ALL_UNNAMED)));
            let required = current.descriptor().requires.iter().map(|edge| edge.0);
            self.closure(required.chain(added).collect(), true).into_iter().collect()
        });
        readable.contains(&module.name)
    }

    /// Whether `module` exports `package` to the module being compiled.
    pub fn exports(&self, module: &Module, package: Name) -> bool {
        let descriptor = module.descriptor();
        let includes_current =
            |friends: &Vec<Name>| friends.is_empty() || friends.contains(&self.current().name);
        !descriptor.is_declared
            || self.paths.ignores_exports
            || descriptor.exports.get(&package).is_some_and(includes_current)
            || self.paths.added_exports.iter().any(|added| {
                (added.module, added.package) == (module.name, package)
                    && self.is_current(&added.target)
            })
    }

    pub fn visibility(&self, module: &Module, package: Name) -> Visibility {
        let current = self.current();
        let describe = |module: &Module| match module.is_unnamed() {
            true => "the unnamed module".to_owned(),
            false => format!("module {}", module.name),
        };
        let reason = if module.name == current.name {
            return Visibility::Visible;
        } else if !self.reads(module) && current.is_unnamed() {
            "which is not in the module graph".to_owned()
        } else if !self.reads(module) {
            format!("but {} does not read it", describe(current))
        } else if self.exports(module, package) {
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
