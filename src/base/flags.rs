//! Modifiers, written or implied, and other yes-or-no facts about a symbol.

bitflags::bitflags! {
    /// The low bits are those of the modifier keywords, so that one converts to the other.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        const PUBLIC = 0x1;
        const PRIVATE = 0x2;
        const PROTECTED = 0x4;
        const STATIC = 0x8;
        const FINAL = 0x10;
        const SYNCHRONIZED = 0x20;
        const VOLATILE = 0x40;
        const TRANSIENT = 0x80;
        const NATIVE = 0x100;
        const INTERFACE = 0x200;
        const ABSTRACT = 0x400;
        const STRICTFP = 0x800;
        const SYNTHETIC = 0x1000;
        const ANNOTATION = 0x2000;
        /// An enum class, an enum constant, or a constant's class body.
        const ENUM = 0x4000;
        /// An interface's method that is neither abstract, static nor private.
        const DEFAULT = 1 << 16;
        const SEALED = 1 << 17;
        const NON_SEALED = 1 << 18;
        /// By its documentation tag, or in a class file. `Symbol::deprecation` tells it all.
        const DEPRECATED = 1 << 19;
        /// It has an annotation of that simple name. For other symbols, none need be read.
        const NAMES_DEPRECATED = 1 << 20;
        const VARARGS = 1 << 21;
        /// A record class, a component's field, or a canonical constructor.
        const RECORD = 1 << 22;
        /// Declared by the language's rules rather than in the source text.
        const IMPLICIT = 1 << 23;
        /// An annotation's element that has a default value.
        const HAS_DEFAULT_VALUE = 1 << 24;
        const COMPACT_CONSTRUCTOR = 1 << 25;
        /// A class that is named somewhere but cannot be found or read.
        const MISSING = 1 << 26;
        /// It has the JDK's `@ValueBased`, or in a source any annotation of that simple name.
        const VALUE_BASED = 1 << 27;
        /// A part of the JDK that needs `--enable-preview`.
        const PREVIEW = 1 << 28;
        /// A part of the JDK that is in preview and gives only a warning (JLS 1.5).
        const REFLECTIVE_PREVIEW = 1 << 29;
        /// Like `VALUE_BASED`, for `@Restricted`.
        const RESTRICTED = 1 << 30;

        const ACCESS = Self::PUBLIC.bits() | Self::PRIVATE.bits() | Self::PROTECTED.bits();
    }
}

/// From the weakest to the strongest (JLS 6.6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Private,
    Package,
    Protected,
    Public,
}

impl Flags {
    pub fn access(self) -> Access {
        if self.contains(Flags::PUBLIC) {
            Access::Public
        } else if self.contains(Flags::PROTECTED) {
            Access::Protected
        } else if self.contains(Flags::PRIVATE) {
            Access::Private
        } else {
            Access::Package
        }
    }

    pub fn is_static(self) -> bool {
        self.contains(Flags::STATIC)
    }

    pub fn is_final(self) -> bool {
        self.contains(Flags::FINAL)
    }

    pub fn is_abstract(self) -> bool {
        self.contains(Flags::ABSTRACT)
    }

    pub fn is_private(self) -> bool {
        self.contains(Flags::PRIVATE)
    }
}
