//! Spells out everything that the JVM does not know.

use crate::diagnostic::{Diagnostic, Phase, problems};
use crate::emit::{ClassFile, Options};
use crate::source::SourceFile;
use crate::symbols::{Package, Symbols};
use crate::typed::{Tables, TopLevelClass};
use clinit_grammar::ast;

problems! {
    enum Unbuilt {
        CodeGeneration => "code generation is not built yet",
    }
}

/// The class files of a top-level class and of all classes within it.
pub fn compile(
    _symbols: &'static Symbols,
    top_level: TopLevelClass,
    _options: &Options,
) -> Result<Vec<ClassFile>, Vec<Diagnostic>> {
    let position = top_level.class.syntax.position;
    Err(vec![Diagnostic::error(Phase::Emit, top_level.file, position, Unbuilt::CodeGeneration)])
}

/// The class file of a `package-info.java`, if it has annotations.
pub fn compile_package(
    _package: &'static Package,
    file: &'static SourceFile,
    syntax: &'static ast::PackageDeclaration,
    _tables: &Tables,
    _options: &Options,
) -> Result<Vec<ClassFile>, Vec<Diagnostic>> {
    Err(vec![Diagnostic::error(Phase::Emit, file, syntax.span, Unbuilt::CodeGeneration)])
}
