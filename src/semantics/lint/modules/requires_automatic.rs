//! `requires-automatic` and `requires-transitive-automatic`: a dependence on a plain jar.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::semantics::lint::Linter;
use clinit_grammar::Name;

problems! {
    enum Concern {
        RequiresAutomatic => "requires directive for an automatic module"
            caption "a jar without a module declaration"
            note "its name and its exports may change when it gets one"
            help "use a version of the library that is a module",
        RequiresTransitiveAutomatic => "requires transitive directive for an automatic module"
            caption "a jar without a module declaration"
            note "the users of this module then read every automatic module"
            help "remove `transitive`, or use a version of the library that is a module",
    }
}

pub fn check(linter: &mut Linter, module: Name, place: Place, is_transitive: bool) {
    if !linter.library().is_automatic(module) {
        return;
    }
    let stricter = Lint::RequiresTransitiveAutomatic;
    if is_transitive
        && linter.is_on(stricter)
        && !linter.lints.suppressions.cover(stricter, place.position)
    {
        linter.warn(stricter, place, Concern::RequiresTransitiveAutomatic);
    } else if linter.is_on(Lint::RequiresAutomatic) {
        linter.warn(Lint::RequiresAutomatic, place, Concern::RequiresAutomatic);
    }
}
