//! `strictfp`: the modifier, which means nothing from release 17.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::semantics::lint::Linter;
use clinit_grammar::ast::{Keywords, Modifiers};

problems! {
    enum Concern {
        NeedlessStrictfp => "as of release 17, all floating-point expressions are evaluated \
            strictly and 'strictfp' is not required"
            caption "declared `strictfp`"
            help "remove the modifier",
    }
}

pub fn check(linter: &mut Linter, modifiers: Modifiers, place: Place) {
    if modifiers.keywords.contains(Keywords::STRICTFP) && linter.release() >= 17 {
        linter.warn(Lint::Strictfp, place, Concern::NeedlessStrictfp);
    }
}
