//! Classes that a library needs and that are on no path. They matter only once their members do.

use super::Checker;
use crate::base::diagnostic::{Place, problems};
use crate::model::symbols::Class;

problems! {
    enum MissingClass {
        CannotAccess(name: clinit_grammar::Name) => "cannot access {name}",
    }
}

impl Checker {
    /// Whether all the members of `class` are known. If not, that is reported.
    #[inline]
    pub(super) fn require_ancestors(
        &mut self,
        place: impl Into<Place>,
        class: &'static Class,
    ) -> bool {
        let Some(missing) = class.missing_ancestor() else { return true };
        self.error(place, MissingClass::CannotAccess(missing.name_in_package()))
            .detail(format_args!("class file for {} not found", missing.dotted_binary_name()))
            .help("add the library that has it to the class path");
        false
    }
}
