//! Where to look for classes, as the command line says.

use super::SourceModule;
use crate::classfile::{self, Jdk, Location, ReadError};
use clinit_grammar::Name;
use std::path::PathBuf;
use std::sync::OnceLock;

#[derive(Clone)]
pub struct Paths {
    pub jdk: Jdk,
    /// The release whose API the JDK presents.
    pub release: u8,
    /// The release whose files multi-release jars present.
    pub target: u8,
    /// With `--release`, a module records that number as the version of the JDK.
    pub is_release_given: bool,
    /// False in the language of Java 8, where nothing is hidden and a package has no owner.
    pub has_modules: bool,
    pub platform: Platform,
    pub class_path: Vec<PathBuf>,
    /// Without one, sources are sought on the class path.
    pub source_path: Option<Vec<PathBuf>>,
    /// `-s`, where a module may have sources that are not on the source path.
    pub generated_sources: Option<PathBuf>,
    pub module_path: Vec<PathBuf>,
    /// Those of `--module-source-path`, among them the one being compiled.
    pub module_sources: &'static [SourceModule],
    pub patches: Vec<(Name, Vec<PathBuf>)>,
    pub added_modules: Vec<String>,
    pub added_exports: Vec<AddedExport>,
    pub added_reads: Vec<(Name, String)>,
    /// Whether a source wins over its class file even if that is newer.
    pub prefers_source: bool,
    pub opened_class_path: OnceLock<Result<&'static [Location], ReadError>>,
}

/// How the platform's classes differ from the JDK's.
#[derive(Clone, Default)]
pub struct Platform {
    pub lacks_jdk: bool,
    pub upgrade_module_path: Vec<PathBuf>,
    /// If there are any, only they, what they require and the added modules are observable.
    pub limited_modules: Vec<Name>,
    /// The two parts of the boot class path of Java 8.
    pub before_jdk: Vec<PathBuf>,
    pub after_jdk: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct AddedExport {
    pub module: Name,
    pub package: Name,
    pub target: String,
}

impl Paths {
    pub fn new(jdk: Jdk) -> Paths {
        Paths {
            release: jdk.version,
            target: jdk.version,
            is_release_given: false,
            has_modules: true,
            jdk,
            platform: Platform::default(),
            class_path: Vec::new(),
            source_path: None,
            generated_sources: None,
            module_path: Vec::new(),
            module_sources: &[],
            patches: Vec::new(),
            added_modules: Vec::new(),
            added_exports: Vec::new(),
            added_reads: Vec::new(),
            prefers_source: false,
            opened_class_path: OnceLock::new(),
        }
    }

    /// It is opened once, since the search for processors comes before that for classes.
    pub fn open_class_path(&self) -> Result<&'static [Location], ReadError> {
        let open = || Ok(&*classfile::open_class_path(&self.class_path, self.target)?.leak());
        self.opened_class_path.get_or_init(open).clone()
    }

    pub fn patch_of(&self, module: Name) -> &[PathBuf] {
        self.patches.iter().find(|patch| patch.0 == module).map_or(&[], |patch| &patch.1)
    }

    pub(super) fn open_jdk(&self) -> Result<Vec<(Name, Location)>, ReadError> {
        if self.platform.lacks_jdk {
            Ok(Vec::new())
        } else if self.is_release_given || self.release < self.jdk.version {
            self.jdk.open_release(self.release)
        } else {
            self.jdk.open_modules()
        }
    }
}
