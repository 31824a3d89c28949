//! What an annotation interface says about its own uses (JLS 9.6.4).

use super::Class;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Retention {
    Source,
    #[default]
    Class,
    Runtime,
}

bitflags::bitflags! {
    /// Named as the constants of `java.lang.annotation.ElementType`, so `from_name` reads those.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Targets: u16 {
        const TYPE = 1;
        const FIELD = 1 << 1;
        const METHOD = 1 << 2;
        const PARAMETER = 1 << 3;
        const CONSTRUCTOR = 1 << 4;
        const LOCAL_VARIABLE = 1 << 5;
        const ANNOTATION_TYPE = 1 << 6;
        const PACKAGE = 1 << 7;
        const TYPE_PARAMETER = 1 << 8;
        const TYPE_USE = 1 << 9;
        const MODULE = 1 << 10;
        const RECORD_COMPONENT = 1 << 11;
    }
}

/// Without `@Target`, an annotation applies to all declarations and to no type.
impl Default for Targets {
    fn default() -> Targets {
        Targets::all() - Targets::TYPE_USE
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MetaAnnotations {
    pub retention: Retention,
    pub targets: Targets,
    /// The value of `@Repeatable`.
    pub container: Option<&'static Class>,
    pub is_inherited: bool,
    pub is_documented: bool,
}
