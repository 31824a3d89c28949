//! Reports a name that means nothing, with what the user may have meant.

use super::{Entry, Miss, NameProblem, Qualifier, Scope};
use crate::base::diagnostic::{Diagnostic, Log, Place};
use crate::model::symbols::{Class, Symbol, Type};
use clinit_grammar::Name;
use std::fmt::Display;

/// The candidate that differs from `name` by no more than a slip of the fingers.
pub fn nearest(name: Name, candidates: impl IntoIterator<Item = Name>) -> Option<Name> {
    let wanted = name.as_str().to_lowercase();
    let distance = |it: Name| strsim::osa_distance(&wanted, &it.as_str().to_lowercase());
    let is_comparable = |it: &Name| *it != name && it.as_str().len() + wanted.len() < 500;
    let others = candidates.into_iter().filter(is_comparable).map(|it| (distance(it), it));
    let close = others.filter(|&(distance, _)| distance <= wanted.len() / 3);
    close.min_by_key(|&(distance, it)| (distance, it.as_str())).map(|(_, it)| it)
}

fn member_names(class: &'static Class, kind: &str) -> Vec<Name> {
    let mut names = Vec::new();
    for class in std::iter::once(&class).chain(class.ancestors()) {
        match kind {
            "method" => names.extend(class.members().methods.iter().map(|it| it.name)),
            _ => names.extend(class.members().fields.iter().map(|it| it.name)),
        }
    }
    names
}

/// `kind` is javac's word for what was sought: "class", "variable" or "method".
pub fn report_miss<'log>(
    log: &'log mut Log,
    place: Place,
    miss: Miss,
    kind: &str,
    name: impl Display,
    location: Option<Qualifier>,
) -> Option<&'log mut Diagnostic> {
    match (miss, location) {
        (Miss::Explained, _) => {}
        (Miss::Wrong(problem), _) => {
            log.error(place, *problem);
        }
        (Miss::Ambiguous(name, first, second), _) => {
            let describe = |symbol: Symbol| match symbol {
                Symbol::Class(class) => format!("{} {}", symbol.kind(), class.qualified_name()),
                _ => format!("{} {symbol} in {}", symbol.kind(), symbol.owner()),
            };
            log.error(place, NameProblem::AmbiguousName(name)).detail(format_args!(
                "both {} and {} match",
                describe(first),
                describe(second)
            ));
        }
        (Miss::NotFound, Some(Qualifier::Package(package)))
            if !package.exists()
                && !package.has_sources_below()
                && package.name.as_str() != "java" =>
        {
            log.error(place, NameProblem::UnknownPackage(package));
        }
        (Miss::NotFound, location) => {
            let error = log.error(place, NameProblem::UnknownSymbol);
            error.caption(format_args!("no {kind} `{name}` is known here"));
            match location {
                Some(location) => error
                    .detail(format_args!("symbol:   {kind} {name}"))
                    .detail(format_args!("location: {location}")),
                None => error.detail(format_args!("symbol: {kind} {name}")),
            };
            return Some(error);
        }
    }
    None
}

/// For a member of `site`. `shown` is its name, for a method with the types of the arguments.
pub fn report_member(
    log: &mut Log,
    place: Place,
    miss: Miss,
    site: Type,
    (kind, name): (&str, Name),
    shown: impl Display,
) {
    let error = report_miss(log, place, miss, kind, shown, Some(Qualifier::Type(site)));
    if let Some((error, class)) = error.zip(site.erasure().class()) {
        error.is_consequence = super::has_unknown_supertype(class);
        if let Some(near) = nearest(name, member_names(class, kind)) {
            error.help(format_args!("did you mean `{near}`?"));
        }
    }
}

pub fn suggest_in_scope(error: &mut Diagnostic, scope: &'static Scope, kind: &str, name: Name) {
    let mut names = Vec::new();
    for (entry, _) in scope.entries() {
        match (*entry, kind) {
            (Entry::Local(name, ..), "variable") | (Entry::LocalClass(name, _), "class") => {
                names.push(name);
            }
            (Entry::Body(class), "class") => {
                names.push(class.outline().simple_name);
                names.extend(class.outline().member_classes.iter().map(|member| member.0));
            }
            (Entry::Body(class), _) => names.extend(member_names(class, kind)),
            _ => {}
        }
    }
    let may_be_class = kind != "method" && name.as_str().starts_with(char::is_uppercase);
    let known =
        if may_be_class { scope.file.symbols.finder.classes_named(name) } else { Vec::new() };
    let imports: Vec<_> = known
        .iter()
        .map(|it| format!("`import {};`", it.as_str().replace(['/', '$'], ".")))
        .collect();
    if !imports.is_empty() {
        error.help(format_args!("add {}", imports.join(" or ")));
    } else if let Some(near) = nearest(name, names) {
        error.help(format_args!("did you mean `{near}`?"));
    }
}
