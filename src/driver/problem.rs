//! Errors about files as a whole.

use crate::base::diagnostic::{Diagnostic, Phase, Severity, problems};
use crate::classfile::ReadError;
use crate::model::library::{Fault, NEWEST_MAJOR_VERSION};
use clinit_grammar::Name;

problems! {
    pub enum FileProblem {
        Syntax(message: String) => "{message}",
        Unreadable(error: ReadError) => "{error}",
        TooLarge(mebibytes: u64) => "file is larger than {mebibytes} MiB",
        Unmappable(encoding: &'static str) => "unmappable character for encoding {encoding}"
            detail "(the file has another encoding; name it, as in -encoding GBK)",
        Unwritable(class: String, cause: String) => "error while writing {class}: {cause}",
        CannotAccess(class: String) => "cannot access {class}",
        PackageInAnotherModule(module: Name) => "package exists in another module: {module}",
        MisplacedModule => "module declarations should be in a file named module-info.java",
        TooManyModules => "too many module declarations found",
        RootNotFound(module: String) => "module not found: {module}",
        NoJavaLang => "Unable to find package java.lang in platform classes",
        DuplicateModule(module: String) => "duplicate module on application module path"
            detail "module in {module}",
        NamelessModule(jar: String) => "cannot determine module name for {jar}",
        UnreadableModule(file: String) => "cannot read file {file}",
        ModuleNameMismatch(found: Name, expected: Name) =>
            "module name {found} does not match expected name {expected}",
        ModuleOffPath => "module not found on module source path",
        OffModuleSourcePath => "not in a module on the module source path",
        UnnamedPackageInModule => "unnamed package is not allowed in named modules",
        SplitPackage(reader: String, package: Name, first: Name, second: Name) =>
            "{reader} reads package {package} from both {first} and {second}",
        OffSourcePath => "file should be on source path, or on patch path for module",
        AllModulePath => "--add-modules ALL-MODULE-PATH can only be used when compiling the \
            unnamed module or when compiling in the context of an automatic module",
        PreviewClass(file: String, release: u16) =>
            "class file for {file} uses preview features of Java SE {release}.",
        NewerClass(file: String, version: u16, newest: u16) => "{file}: major version {version} \
            is newer than {newest}, the highest major version supported by this compiler.",
        OutputClash(path: String) => "output file written more than once: {path}"
            help "give the classes names that differ in more than case, and an output folder",
        WarningsAsErrors => "warnings found and -Werror specified",
        Internal(file: String) => "internal compiler error while compiling {file}",
    }
}

impl FileProblem {
    /// An error that has no place in a source file.
    pub fn unplaced(self, phase: Phase) -> Diagnostic {
        Diagnostic::unplaced(phase, &self)
    }
}

pub fn describe(fault: Fault) -> Diagnostic {
    match fault {
        Fault::Unusable { class, error } => cannot_access(class, &error),
        Fault::UsesPreview { path, release } => {
            FileProblem::PreviewClass(path.display().to_string(), release).unplaced(Phase::Enter)
        }
        Fault::Newer { path, major_version } => {
            let file = path.display().to_string();
            let problem = FileProblem::NewerClass(file, major_version, NEWEST_MAJOR_VERSION);
            Diagnostic { severity: Severity::Warning, ..problem.unplaced(Phase::Enter) }
        }
    }
}

pub fn cannot_access(class: String, error: &ReadError) -> Diagnostic {
    let is_source = error.path.to_string_lossy().trim_end_matches(')').ends_with(".java");
    let kind = if is_source { "source" } else { "class" };
    let mut diagnostic = FileProblem::CannotAccess(class).unplaced(Phase::Enter);
    diagnostic.detail(format!("bad {kind} file: {}", error.path.display()));
    diagnostic.detail(format!("  {}", error.cause));
    diagnostic
}
