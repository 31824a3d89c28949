//! The classes in `uses` and `provides`. Without a key: a service that no one can use.

use crate::base::diagnostic::problems;
use crate::model::library::Exposure;
use crate::model::lookup::place_of_name;
use crate::semantics::lint::Linter;
use crate::semantics::typed::Module;
use clinit_grammar::ast::{Directive, DirectiveKind, ModuleDeclaration};

problems! {
    enum Concern {
        UnusableService => "service interface provided but not exported or used"
            caption "no module can load this service"
            help "export the package of the service, or add a `uses` directive",
    }
}

fn directives(syntax: &ModuleDeclaration, kind: DirectiveKind) -> impl Iterator<Item = &Directive> {
    syntax.directives.iter().filter(move |directive| directive.kind == kind)
}

pub fn check_provided(linter: &mut Linter, syntax: &ModuleDeclaration, module: &Module) {
    for (directive, (service, _)) in
        directives(syntax, DirectiveKind::Provides).zip(&module.provides)
    {
        if service.package.module() == module.name
            && linter.library().exposure(service.package) == Exposure::Concealed
            && !module.uses.contains(service)
        {
            linter.warn_without_key(directive.span, Concern::UnusableService);
        }
    }
}

pub fn check_uses(linter: &mut Linter, syntax: &ModuleDeclaration, module: &Module) {
    for (directive, (service, providers)) in
        directives(syntax, DirectiveKind::Provides).zip(&module.provides)
    {
        linter.on_class_name(place_of_name(directive.name), service);
        for (name, provider) in directive.targets.iter().zip(providers) {
            linter.on_class_name(place_of_name(name), provider);
        }
    }
    for (directive, service) in directives(syntax, DirectiveKind::Uses).zip(&module.uses) {
        linter.on_class_name(place_of_name(directive.name), service);
    }
}
