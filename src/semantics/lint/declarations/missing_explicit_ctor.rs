//! `missing-explicit-ctor`: a default constructor in the API of a module.

use super::is_api;
use crate::base::diagnostic::{Lint, problems};
use crate::model::declare::SourceClass;
use crate::model::library::Exposure;
use crate::model::symbols::{Class, Flags, Package};
use crate::semantics::lint::Linter;
use clinit_grammar::ast::ClassKind;
use clinit_grammar::{Name, names};

problems! {
    enum Concern {
        ExposedDefaultConstructor(class: &'static Class, package: &'static Package, module: Name) =>
            "class {class} in exported package {package} declares no explicit constructors, \
            thereby exposing a default constructor to clients of module {module}"
            caption "gets a default constructor"
            note "that becomes a part of the API, whether it is meant to or not"
            help "declare a constructor, and make it private if no one is to call it",
    }
}

pub fn check(linter: &mut Linter, &SourceClass { class, syntax, .. }: &SourceClass) {
    let module = class.package.module();
    if syntax.kind == ClassKind::Class
        && module != names::EMPTY
        && is_api(class)
        && class
            .members()
            .methods_named(names::INIT)
            .iter()
            .any(|each| each.flags.contains(Flags::IMPLICIT))
        && linter.library().exposure(class.package) == Exposure::Exported
    {
        let concern = Concern::ExposedDefaultConstructor(class, class.package, module);
        linter.warn(Lint::MissingExplicitCtor, syntax, concern);
    }
}
