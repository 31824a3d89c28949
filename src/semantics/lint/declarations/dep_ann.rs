//! `dep-ann`: a `@deprecated` tag without the annotation.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::symbols::Symbol;
use crate::semantics::lint::Linter;

problems! {
    enum Concern {
        MissingDeprecatedAnnotation => "deprecated item is not annotated with @Deprecated"
            caption "its documentation has a `@deprecated` tag"
            note "reflection and many tools see only the annotation"
            help "add `@Deprecated`",
    }
}

/// For a symbol that has the tag.
pub fn check(linter: &mut Linter, symbol: Symbol, place: Place) {
    if symbol.annotation(linter.types.known.deprecated).is_none() {
        report(linter, place);
    }
}

pub fn report(linter: &mut Linter, place: Place) {
    linter.warn(Lint::DepAnn, place, Concern::MissingDeprecatedAnnotation);
}
