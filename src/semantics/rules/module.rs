//! The directives of a module declaration (JLS 7.7).

use crate::base::diagnostic::{Diagnostic, Log, Phase, problems};
use crate::model::declare::Unit;
use crate::model::library::Library;
use crate::model::lookup::{
    TypeResolver, declared_member_class, dotted, place_of_name, top_level_class,
};
use crate::model::symbols::{Access, Class, Method, Nesting};
use crate::model::types::Types;
use crate::semantics::typed::{Module, Requirement};
use clinit_grammar::ast::{self, Directive, DirectiveKind, Identifier, TypeRef, TypeRefKind};
use clinit_grammar::{Name, arena, names};

problems! {
    enum ModuleProblem {
        ModuleNotFound(module: Name) => "module not found: {module}",
        CyclicRequires(module: Name) => "cyclic dependence involving {module}",
        DuplicateRequires(module: Name) => "duplicate requires: {module}",
        StaticJavaBase => "modifier static not allowed here",
        DuplicatePackage(verb: &'static str, package: Name) =>
            "duplicate or conflicting {verb}: {package}",
        DuplicateFriend(verb: &'static str, module: Name) =>
            "duplicate or conflicting {verb} to module: {module}",
        EmptyPackage(package: Name) => "package is empty or does not exist: {package}",
        OpensInOpenModule => "'opens' only allowed in strong modules",
        DuplicateUses(service: &'static Class) => "duplicate uses: {service}",
        EnumService(service: &'static Class) => "the service definition is an enum: {service}",
        RepeatedProvides(service: &'static Class) => "multiple 'provides' for service {service}",
        DuplicateProvider(service: &'static Class, provider: &'static Class) =>
            "duplicate provides: service {service}, implementation {provider}",
        HiddenProvider(provider: &'static Class, owner: String) =>
            "{provider} is not public in {owner}",
        UnrelatedProvider => "the service implementation type must be a subtype of the service \
            interface type, or have a public static no-args method named \"provider\" returning \
            the service implementation",
        UnrelatedProviderMethod =>
            "the \"provider\" method return type must be a subtype of the service interface type",
        AbstractProvider(provider: &'static Class) =>
            "the service implementation is an abstract class: {provider}",
        InnerProvider(provider: &'static Class) =>
            "the service implementation is an inner class: {provider}",
        NoProviderConstructor(provider: &'static Class) =>
            "the service implementation does not have a default constructor: {provider}",
        HiddenProviderConstructor(provider: &'static Class) =>
            "the no arguments constructor of the service implementation is not public: {provider}",
        ForeignProvider =>
            "service implementation must be defined in the same module as the provides directive",
    }
}

struct ModuleChecker {
    unit: &'static Unit,
    library: &'static Library,
    types: Types,
    log: Log,
    module: Module,
}

pub fn check_module(
    unit: &'static Unit,
    syntax: &ast::ModuleDeclaration,
    library: &'static Library,
) -> (Module, Vec<Diagnostic>) {
    let (requires, exports, opens, uses, provides) = Default::default();
    let (name, is_open) = (dotted(syntax.name), syntax.is_open);
    let module = Module { name, is_open, requires, exports, opens, uses, provides };
    let (types, log) = (Types::new(unit.symbols), Log::new(unit.file, Phase::Declare));
    let mut checker = ModuleChecker { unit, library, types, log, module };
    for directive in syntax.directives {
        match directive.kind {
            DirectiveKind::Requires { is_transitive, is_static } => {
                checker.requires(directive, is_transitive, is_static);
            }
            DirectiveKind::Exports | DirectiveKind::Opens => checker.exports_or_opens(directive),
            DirectiveKind::Uses => checker.uses(directive),
            DirectiveKind::Provides => checker.provides(directive),
        }
    }
    let (mut module, base) = (checker.module, Name::new("java.base"));
    if name != base && module.requires.iter().all(|each| each.module != base) {
        let version = library.module_version(base).flatten();
        let implied = Requirement {
            module: base,
            is_transitive: false,
            is_static: false,
            is_mandated: true,
            version,
        };
        module.requires.insert(0, implied);
    }
    (module, checker.log.diagnostics)
}

/// An error for each `requires` that finds nothing. These come before all others.
pub fn missing_modules(unit: &Unit, library: &Library) -> Vec<Diagnostic> {
    let mut log = Log::new(unit.file, Phase::Enter);
    for directive in unit.syntax.module.iter().flat_map(|module| module.directives) {
        let module = dotted(directive.name);
        let is_required = matches!(directive.kind, DirectiveKind::Requires { .. });
        if is_required && library.module_version(module).is_none() {
            log.error(place_of_name(directive.name), ModuleProblem::ModuleNotFound(module));
        }
    }
    log.diagnostics
}

fn as_type(name: &[Identifier]) -> Option<TypeRef> {
    let (&last, qualifier) = name.split_last()?;
    let (kind, position) = match as_type(qualifier) {
        Some(outer) => (TypeRefKind::Qualified(arena::alloc(outer), last), outer.span.end),
        None => (TypeRefKind::Simple(last), last.span.start),
    };
    Some(TypeRef { kind, span: name[0].span.to(last.span), position })
}

fn provider_problem(service: &'static Class, provider: &'static Class) -> Option<ModuleProblem> {
    let without_parameters = |name| {
        provider.members().methods_named(name).iter().copied().find(|m| m.parameters.is_empty())
    };
    let is_public = |method: &Method| method.flags.access() == Access::Public;
    let factory = without_parameters(Name::new("provider"));
    let outline = provider.outline();
    if outline.flags.access() != Access::Public {
        let outer = outline.enclosing_class.map(|outer| outer.to_string());
        let owner = outer.unwrap_or_else(|| provider.package.name.to_string());
        return Some(ModuleProblem::HiddenProvider(provider, owner));
    } else if let Some(factory) = factory.filter(|m| is_public(m) && m.flags.is_static()) {
        let fits =
            factory.result.erasure().class().is_some_and(|made| made.is_subclass_of(service));
        return (!fits).then_some(ModuleProblem::UnrelatedProviderMethod);
    }
    Some(match without_parameters(names::INIT) {
        _ if !provider.is_subclass_of(service) => ModuleProblem::UnrelatedProvider,
        _ if outline.flags.is_abstract() || provider.is_interface() => {
            ModuleProblem::AbstractProvider(provider)
        }
        _ if outline.nesting == Nesting::Member && outline.has_enclosing_instance => {
            ModuleProblem::InnerProvider(provider)
        }
        None => ModuleProblem::NoProviderConstructor(provider),
        Some(constructor) if !is_public(constructor) => {
            ModuleProblem::HiddenProviderConstructor(provider)
        }
        Some(_) => return None,
    })
}

impl ModuleChecker {
    fn report(&mut self, name: &[Identifier], problem: ModuleProblem) {
        self.log.error(place_of_name(name), problem);
    }

    fn class(&mut self, name: &[Identifier]) -> Option<&'static Class> {
        let (types, scope, log) = (&self.types, self.unit.scope, &mut self.log);
        TypeResolver { types, scope, log }.resolve(&as_type(name)?).class()
    }

    /// Access does not count: one that is not public has an error of its own, and the classes
    /// around it need not be public.
    fn provider(&mut self, name: &[Identifier]) -> Option<&'static Class> {
        let is_hidden = |class: &'static Class| class.flags().access() != Access::Public;
        let hidden = self.any_class(name).filter(|class| class.enclosing_classes().any(is_hidden));
        hidden.or_else(|| self.class(name))
    }

    /// Whether it is accessible or not.
    fn any_class(&self, name: &[Identifier]) -> Option<&'static Class> {
        let (last, qualifier) = name.split_last()?;
        if qualifier.is_empty() {
            return self.unit.scope.file.find_class(last.name).ok();
        }
        match self.any_class(qualifier) {
            Some(outer) => declared_member_class(outer, last.name),
            None => top_level_class(self.unit.symbols.package(dotted(qualifier)), last.name),
        }
    }

    fn requires(&mut self, directive: &Directive, is_transitive: bool, is_static: bool) {
        let module = dotted(directive.name);
        let problem = match self.library.module_version(module) {
            None => ModuleProblem::ModuleNotFound(module),
            _ if self.library.depends_on_current_module(module) => {
                ModuleProblem::CyclicRequires(module)
            }
            _ if self.module.requires.iter().any(|each| each.module == module) => {
                ModuleProblem::DuplicateRequires(module)
            }
            _ if is_static && module.as_str() == "java.base" => ModuleProblem::StaticJavaBase,
            Some(version) => {
                let requirement =
                    Requirement { module, is_transitive, is_static, is_mandated: false, version };
                return self.module.requires.push(requirement);
            }
        };
        self.report(directive.name, problem);
    }

    fn exports_or_opens(&mut self, directive: &Directive) {
        let is_export = directive.kind == DirectiveKind::Exports;
        let (verb, name) = (if is_export { "exports" } else { "opens" }, dotted(directive.name));
        let earlier = if is_export { &self.module.exports } else { &self.module.opens };
        let package = self.unit.symbols.package(name);
        if earlier.iter().any(|each| each.0 == name) {
            self.report(directive.name, ModuleProblem::DuplicatePackage(verb, name));
        } else if is_export && !(package.exists() && package.module() == self.module.name) {
            self.report(directive.name, ModuleProblem::EmptyPackage(name));
        } else if !is_export && self.module.is_open {
            self.log.error(directive.span, ModuleProblem::OpensInOpenModule);
        }
        let mut friends = Vec::new();
        for &friend in directive.targets {
            if friends.contains(&dotted(friend)) {
                self.report(friend, ModuleProblem::DuplicateFriend(verb, dotted(friend)));
            }
            friends.push(dotted(friend));
        }
        let list = if is_export { &mut self.module.exports } else { &mut self.module.opens };
        list.push((name, friends));
    }

    fn uses(&mut self, directive: &Directive) {
        let Some(service) = self.class(directive.name) else { return };
        if service.is_enum() {
            self.report(directive.name, ModuleProblem::EnumService(service));
        } else if self.module.uses.contains(&service) {
            self.log.error(directive.span, ModuleProblem::DuplicateUses(service));
        }
        self.module.uses.push(service);
    }

    fn provides(&mut self, directive: &Directive) {
        let Some(service) = self.class(directive.name) else { return };
        if self.module.provides.iter().any(|each| each.0 == service) {
            self.report(directive.name, ModuleProblem::RepeatedProvides(service));
        }
        let mut providers = Vec::new();
        for &name in directive.targets {
            let Some(provider) = self.provider(name) else { continue };
            if providers.contains(&provider) {
                self.report(name, ModuleProblem::DuplicateProvider(service, provider));
            } else if let Some(problem) = provider_problem(service, provider) {
                self.report(name, problem);
            } else if provider.package.module() != self.module.name {
                self.log.error(directive.span, ModuleProblem::ForeignProvider);
            }
            providers.push(provider);
        }
        self.module.provides.push((service, providers));
    }
}
