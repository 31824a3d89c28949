//! A checked module declaration (JLS 7.7).

use crate::model::symbols::Class;
use clinit_grammar::Name;

/// Each list is in source order. Names have dots.
pub struct Module {
    pub name: Name,
    pub is_open: bool,
    pub requires: Vec<Requirement>,
    /// Each package with the modules after `to`.
    pub exports: Vec<(Name, Vec<Name>)>,
    pub opens: Vec<(Name, Vec<Name>)>,
    pub uses: Vec<&'static Class>,
    /// Each service with its providers.
    pub provides: Vec<(&'static Class, Vec<&'static Class>)>,
}

pub struct Requirement {
    pub module: Name,
    pub is_transitive: bool,
    pub is_static: bool,
    /// `java.base`, where the declaration does not name it.
    pub is_mandated: bool,
    /// That of the module compiled against.
    pub version: Option<Name>,
}
