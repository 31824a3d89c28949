//! `opens`: a package that is opened and has nothing in it.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::semantics::lint::Linter;
use clinit_grammar::Name;

problems! {
    enum Concern {
        OpensEmptyPackage(package: Name) => "package is empty or does not exist: {package}"
            caption "this module has no class here"
            note "that is right only if the package will hold resources"
            help "correct the name, or remove the directive",
    }
}

pub fn check(linter: &mut Linter, name: Name, place: Place) {
    let package = linter.types.symbols.package(name);
    if !package.exists() || package.module() != linter.library().current_module() {
        linter.warn(Lint::Opens, place, Concern::OpensEmptyPackage(name));
    }
}
