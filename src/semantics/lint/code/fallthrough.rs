//! `fallthrough`: a case of a switch statement that can run on into the next.

use crate::base::diagnostic::{Lint, problems};
use crate::semantics::lint::Linter;
use crate::semantics::typed::Case;

problems! {
    enum Concern {
        FallThrough => "possible fall-through into case"
            caption "the case above runs on into this one"
            note "a case that ends in no jump also runs the statements of the next"
            help "end the case above with `break`, or write the cases with `->`",
    }
}

pub fn check(linter: &mut Linter, from: &Case, into: &Case) {
    if let Some(last) = from.body.last().filter(|_| !from.has_arrow).map(|last| last.span) {
        linter.warn(Lint::Fallthrough, into.span, Concern::FallThrough).elaborate(move |warning| {
            warning.label(last, "this can complete normally");
        });
    }
}
