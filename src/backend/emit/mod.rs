//! Instructions, frames and class files, from the tree that `lower` makes.

mod annotation;
mod assembler;
mod body;
mod class;
mod header;
mod limits;
mod module;
mod pool;
pub mod signature;

pub use body::arithmetic_opcode;
pub use header::{NativeHeader, native_headers};
pub use limits::Limit;
pub use module::write_module;

use crate::backend::ir;
use crate::base::diagnostic::{Diagnostic, Phase};
use crate::model::symbols::Symbols;
use clinit_grammar::Name;
use pool::ClassesByName;

/// What the command line says about the class files to write.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The Java release whose JVM is to run them: 8 to 25.
    pub target: u8,
    pub debug: DebugInfo,
    /// `-parameters`
    pub parameter_names: bool,
    pub package_info: PackageInfo,
    /// `-XDstringConcat=inline`: use `StringBuilder`, as is always done for release 8.
    pub inline_concatenation: bool,
    pub module_version: Option<Name>,
}

/// `-Xpkginfo:`, which says when a `package-info.java` gets a class file.
#[derive(Clone, Copy, Debug, Default)]
pub enum PackageInfo {
    Always,
    #[default]
    IfAnnotated,
    /// If an annotation is retained in it.
    IfRetained,
}

/// The keywords of `-g:`.
#[derive(Clone, Copy, Debug)]
pub struct DebugInfo {
    pub source: bool,
    pub lines: bool,
    pub variables: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            target: 25,
            debug: DebugInfo { source: true, lines: true, variables: false },
            parameter_names: false,
            package_info: PackageInfo::default(),
            inline_concatenation: false,
            module_version: None,
        }
    }
}

impl Options {
    /// The classes of one nest may use each other's private members (JEP 181).
    pub fn has_nestmates(&self) -> bool {
        self.target >= 11
    }

    pub fn concatenates_inline(&self) -> bool {
        self.inline_concatenation || self.target < 9
    }
}

#[derive(Clone)]
pub struct ClassFile {
    /// With slashes: `java/util/Map$Entry`.
    pub binary_name: Name,
    pub bytes: Vec<u8>,
}

/// Fails if a class exceeds a limit of the format.
pub fn write_nest(
    symbols: &'static Symbols,
    nest: &ir::Nest,
    options: &Options,
) -> Result<Vec<ClassFile>, Vec<Diagnostic>> {
    let by_name = |class: &ir::Class| (class.symbol.binary_name().as_str(), class.symbol);
    let classes = ClassesByName { symbols, in_nest: nest.classes.iter().map(by_name).collect() };
    let mut shared = body::Shared::new(symbols, nest, options);
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for class in &nest.classes {
        match class::write_class(&mut shared, class, &classes) {
            Ok(bytes) => files.push(ClassFile { binary_name: class.symbol.binary_name(), bytes }),
            Err(excesses) => errors.extend(excesses.into_iter().map(|(position, limit)| {
                Diagnostic::error(Phase::Emit, nest.file, position, limit)
            })),
        }
    }
    if errors.is_empty() { Ok(files) } else { Err(errors) }
}
