//! `deprecation` and `removal`: uses of what is deprecated (JLS 9.6.4.6).

use crate::base::diagnostic::{Lint, Phase, Place, problems};
use crate::model::declare::SourceClass;

use crate::model::lookup::place_of_name;
use crate::model::symbols::{Class, Deprecation, Flags, Method, Nesting, Symbol};
use crate::semantics::lint::Linter;
use crate::semantics::lint::warning::Kind;
use crate::semantics::typed::Local;
use clinit_grammar::Name;
use clinit_grammar::ast::PackageDeclaration;
use std::fmt;

problems! {
    enum Concern {
        Deprecated(subject: Subject) => "{subject} has been deprecated"
            caption "deprecated"
            note "its authors advise against using it"
            help "use what its documentation names in its place",
        MarkedForRemoval(subject: Subject) => "{subject} has been deprecated and marked for removal"
            caption "to be removed"
            note "this code will fail with a version that no longer has it"
            help "use what its documentation names in its place",
        DeprecatedWithoutEffect(kind: &'static str) =>
            "@Deprecated annotation has no effect on this {kind} declaration"
            caption "marked as deprecated"
            note "no use of such a {kind} gets a warning"
            help "remove the annotation",
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Symbol(Symbol),
    Module(Name),
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Subject::Module(name) => write!(out, "module {name}"),
            Subject::Symbol(Symbol::Class(class))
                if class.outline().nesting == Nesting::TopLevel =>
            {
                write!(out, "{class} in {}", class.package)
            }
            Subject::Symbol(member) => write!(out, "{member} in {}", member.owner()),
        }
    }
}

pub fn report(linter: &mut Linter, place: Place, subject: Subject, deprecation: Deprecation) {
    match deprecation {
        Deprecation::Ordinary => {
            linter.warn(Lint::Deprecation, place, Concern::Deprecated(subject))
        }
        Deprecation::Terminal => {
            linter.warn(Lint::Removal, place, Concern::MarkedForRemoval(subject))
        }
    };
}

/// While javac resolves declarations, it knows of a tag at once, but not of an annotation.
pub fn is_known(linter: &Linter, place: Place, symbol: Symbol) -> bool {
    symbol.deprecation().is_some()
        && (symbol.flags().contains(Flags::DEPRECATED) || linter.knows(symbol, place))
}

pub fn check_use(linter: &mut Linter, place: Place, symbol: Symbol) {
    let is_member_in_annotation =
        linter.log.phase < Phase::Check && !matches!(symbol, Symbol::Class(_));
    if let Some(deprecation) = symbol.deprecation()
        && Some(symbol.owner().top_level()) != linter.lints.top_level
        && (!is_member_in_annotation || is_known(linter, place, symbol))
    {
        report(linter, place, Subject::Symbol(symbol), deprecation);
    }
}

/// Only the first class to override a method hears of it, and each that names its interface.
pub fn check_override(
    linter: &mut Linter,
    class: &'static Class,
    at: Place,
    [method, other]: [&'static Method; 2],
) {
    let is_excused = || method.owner != class && Symbol::Method(method).deprecation().is_some();
    if !other.flags.intersects(Flags::DEPRECATED | Flags::NAMES_DEPRECATED) || is_excused() {
        return;
    }
    let inherited =
        class.superclass().and_then(|parent| linter.types.implementation(other, parent));
    let is_first = if other.owner.is_interface() {
        inherited.is_none() || class.direct_supertypes().any(|direct| direct.class == other.owner)
    } else {
        inherited == Some(other)
    };
    if is_first {
        check_use(linter, at, Symbol::Method(other));
    }
}

/// It has the key, though no note stands in for it.
fn report_without_effect(linter: &mut Linter, place: Place, kind: &'static str) {
    if !linter.lints.setting.policy.is_quiet {
        let concern = Box::new(Concern::DeprecatedWithoutEffect(kind));
        linter.add(Kind::Optional(Lint::Deprecation), place, concern);
    }
}

pub fn report_local(linter: &mut Linter, local: &Local, method: Option<&'static Method>) {
    let record =
        method.and_then(|method| SourceClass::of(method.owner)).map(|source| source.syntax);
    let mut components = record.iter().flat_map(|record| record.components);
    let place = match (components.find(|component| component.name.span == local.span), record) {
        (Some(_), Some(record)) if method.is_some_and(|method| method.syntax.is_none()) => {
            record.into()
        }
        (Some(component), _) => component.span.into(),
        _ => local.span.into(),
    };
    report_without_effect(linter, place, "variable");
}

pub fn report_package(linter: &mut Linter, package: &PackageDeclaration) {
    report_without_effect(linter, place_of_name(package.name), "package");
}
