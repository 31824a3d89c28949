//! The modules on the module path, as `java.lang.module.ModuleFinder.of` specifies them.

use super::module::{Descriptor, Module, Origin};
use crate::classfile::{self, Location, ReadError};
use crate::model::lookup::dotted;
use clinit_grammar::{Name, names};
use std::path::{Path, PathBuf};

pub enum ModulePathFault {
    /// Two modules in one folder have this name.
    Duplicate(Name),
    Nameless(PathBuf),
    /// A JMOD file without a declaration.
    Unreadable(PathBuf),
}

#[derive(Default)]
pub(super) struct ModulePath {
    pub modules: Vec<Module>,
    pub faults: Vec<ModulePathFault>,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension == wanted)
}

impl ModulePath {
    /// Each entry is a module or a folder of modules.
    pub fn open(entries: &[PathBuf], release: u8) -> Result<ModulePath, ReadError> {
        let mut path = ModulePath::default();
        for entry in entries {
            match path.open_module(entry, release)? {
                Some(module) => path.modules.push(module),
                None => path.add_folder(entry, release)?,
            }
        }
        Ok(path)
    }

    fn add_folder(&mut self, folder: &Path, release: u8) -> Result<(), ReadError> {
        let start = self.modules.len();
        let mut children = classfile::children(folder);
        children.retain(|child| {
            child.is_dir() || has_extension(child, "jar") || has_extension(child, "jmod")
        });
        for child in children {
            let Some(module) = self.open_module(&child, release)? else { continue };
            if self.modules[start..].iter().any(|other| other.name == module.name) {
                self.faults.push(ModulePathFault::Duplicate(module.name));
            }
            self.modules.push(module);
        }
        Ok(())
    }

    /// A jar, a JMOD file or an exploded module.
    fn open_module(&mut self, path: &Path, release: u8) -> Result<Option<Module>, ReadError> {
        let is_jmod = has_extension(path, "jmod") && path.is_file();
        let location =
            if is_jmod { Location::open_jmod(path) } else { Location::open(path, release) }?;
        if let Some((name, descriptor)) = Descriptor::read(&location)? {
            let module = Module::new(name, Origin::ModulePath, vec![location].leak());
            return Ok(Some(Module { descriptor: descriptor.into(), ..module }));
        }
        if is_jmod {
            self.faults.push(ModulePathFault::Unreadable(path.into()));
        }
        let Some(manifest) = location.manifest() else { return Ok(None) };
        let name = match &manifest.automatic_module_name {
            Some(name) => Some(name.clone()).filter(|name| is_qualified_name(name)),
            None => Some(automatic_name(path)).filter(|name| !name.is_empty()),
        };
        if name.is_none() {
            self.faults.push(ModulePathFault::Nameless(path.into()));
        }
        let locations = vec![location].leak();
        Ok(name.map(|name| Module::new(Name::new(&name), Origin::Automatic, locations)))
    }
}

/// Identifiers, none of them a keyword, with dots between them.
fn is_qualified_name(name: &str) -> bool {
    let parsed = clinit_grammar::parse(&format!("package {name};"), names::EMPTY, 9);
    let package = parsed.unit.package.filter(|_| parsed.errors.is_empty());
    package.is_some_and(|package| dotted(package.name).as_str() == name)
}

/// `foo-bar-1.2.jar` is `foo.bar`. A version starts with digits that end the name or precede a dot.
fn automatic_name(jar: &Path) -> String {
    let stem = jar.file_stem().unwrap_or_default().to_string_lossy();
    let starts_version = |&dash: &usize| {
        let digits = stem[dash + 1..].split('.').next().unwrap_or_default();
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let end = stem.match_indices('-').map(|(dash, _)| dash).find(starts_version);
    let words = stem[..end.unwrap_or(stem.len())].split(|each: char| !each.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(".")
}
