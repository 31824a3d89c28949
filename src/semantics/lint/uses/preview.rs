//! `preview`: a use of a reflective preview API (JLS 1.5). A use of any other is an error.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::symbols::{Flags, Symbol};
use crate::semantics::lint::Linter;

problems! {
    enum Concern {
        ReflectivePreview(symbol: Symbol) =>
            "{symbol} is a reflective preview API and may be removed in a future release."
            caption "in preview"
            note "this code may fail with the next release of Java"
            help "use its counterpart that is not in preview",
    }
}

pub fn check(linter: &mut Linter, place: Place, symbol: Symbol) {
    if symbol.flags().contains(Flags::REFLECTIVE_PREVIEW) {
        // `@SuppressWarnings("preview")` does not hide it from javac 25.
        linter.warn(Lint::Preview, place, Concern::ReflectivePreview(symbol)).judged_at = None;
    }
}
