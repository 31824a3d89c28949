//! One module of `--module-source-path`.

use super::module::Descriptor;
use clinit_grammar::{Name, ast};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct SourceModule {
    pub name: Name,
    /// `None` for a module that is only patched.
    pub declaration: Option<&'static ast::ModuleDeclaration>,
    /// `--module-version`, if it has a source on the command line.
    pub version: Option<Name>,
    pub roots: Vec<PathBuf>,
    /// The folder of its class files.
    pub output: PathBuf,
    /// Its sources on the command line, from their root on. They win over any class file.
    pub given: FxHashSet<PathBuf>,
    needed: Mutex<Needed>,
}

/// The other sources that were read while another module was compiled.
#[derive(Default)]
struct Needed {
    all: FxHashSet<PathBuf>,
    waiting: BTreeSet<PathBuf>,
}

impl SourceModule {
    pub fn new(name: Name, roots: Vec<PathBuf>, output: PathBuf) -> SourceModule {
        let (declaration, version, given, needed) = Default::default();
        SourceModule { name, declaration, version, roots, output, given, needed }
    }

    pub fn required_modules(&self) -> Vec<Name> {
        let descriptor = self.declaration.map(Descriptor::from_syntax).unwrap_or_default();
        descriptor.required_modules().collect()
    }

    fn needed(&self) -> MutexGuard<'_, Needed> {
        self.needed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add_needed(&self, source: PathBuf) {
        let mut needed = self.needed();
        if needed.all.insert(source.clone()) {
            needed.waiting.insert(source);
        }
    }

    pub fn has_needed(&self) -> bool {
        !self.needed().waiting.is_empty()
    }

    /// Each is handed out once.
    pub fn take_needed(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut self.needed().waiting)
    }
}
