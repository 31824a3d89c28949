//! `restricted`: a use of a method of the JDK that can crash the JVM.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::symbols::{Class, Flags, Symbol};
use crate::semantics::lint::Linter;

problems! {
    enum Concern {
        RestrictedMethod(class: &'static Class, method: Symbol) =>
            "{class}.{method} is a restricted method."
            caption "restricted"
            note "a wrong use can crash the JVM or corrupt its memory"
            help "suppress the warning here, and run the program with `--enable-native-access`",
    }
}

pub fn check(linter: &mut Linter, place: Place, symbol: Symbol) {
    if symbol.has_jdk_mark(Flags::RESTRICTED) {
        linter.warn(Lint::Restricted, place, Concern::RestrictedMethod(symbol.owner(), symbol));
    }
}
