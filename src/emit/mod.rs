//! Instructions, frames and class files, from the tree that `lower` makes.

use clinit_grammar::Name;

/// What the command line says about the class files to write.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The Java release whose JVM is to run them: 8 to 25.
    pub target: u8,
    pub debug: DebugInfo,
    /// `-parameters`
    pub parameter_names: bool,
    /// `-XDstringConcat=inline`: use `StringBuilder`, as is always done for release 8.
    pub inline_concatenation: bool,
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
            inline_concatenation: false,
        }
    }
}

pub struct ClassFile {
    /// With slashes: `java/util/Map$Entry`.
    pub binary_name: Name,
    pub bytes: Vec<u8>,
}
