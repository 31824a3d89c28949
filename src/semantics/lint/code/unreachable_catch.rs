//! Without a key: a `catch` clause whose exceptions the clauses before it have all caught.

use crate::base::diagnostic::{Place, problems};
use crate::model::symbols::{Commas, Type};
use crate::semantics::lint::Linter;

problems! {
    enum Concern {
        UnreachableCatch(types: String, plural: &'static str, verb: &'static str) =>
            "unreachable catch clause"
            detail "thrown type{plural} {types} {verb} already been caught"
            caption "nothing is left for this clause"
            help "remove the clause",
    }
}

pub fn report(linter: &mut Linter, place: Place, caught: &[Type]) {
    let (plural, verb) = if caught.len() == 1 { ("", "has") } else { ("s", "have") };
    let concern = Concern::UnreachableCatch(Commas(caught).to_string(), plural, verb);
    linter.warn_without_key(place, concern);
}
