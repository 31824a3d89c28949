//! Reports a name that means nothing, with what the user may have meant.

use super::{Entry, Miss, NameProblem, Qualifier, Scope};
use crate::base::diagnostic::{Diagnostic, Log, Place};
use crate::model::symbols::{Class, Symbol, Symbols, Type};
use clinit_grammar::Name;
use std::fmt::Display;

/// Each error keeps the names of this many locals, the innermost ones.
const MOST_LOCALS: usize = 1000;

/// Names the candidate that differs from `name` by no more than a slip of the fingers.
fn nearest(name: Name, candidates: impl IntoIterator<Item = Name>) -> Option<String> {
    let wanted = name.as_str().to_lowercase();
    let distance = |it: Name| strsim::osa_distance(&wanted, &it.as_str().to_lowercase());
    let is_comparable = |it: &Name| *it != name && it.as_str().len() + wanted.len() < 500;
    let others = candidates.into_iter().filter(is_comparable).map(|it| (distance(it), it));
    let close = others.filter(|&(distance, _)| distance <= wanted.len() / 3);
    let (_, near) = close.min_by_key(|&(distance, it)| (distance, it.as_str()))?;
    Some(format!("did you mean `{near}`?"))
}

fn member_names(class: &'static Class, kind: &str) -> Vec<Name> {
    if kind == "class" {
        let members = class.outline().member_classes.iter().map(|member| member.0);
        return members.chain([class.outline().simple_name]).collect();
    }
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
    (kind, name): (&'static str, Name),
    shown: impl Display,
) {
    let error = report_miss(log, place, miss, kind, shown, Some(Qualifier::Type(site)));
    if let Some((error, class)) = error.zip(site.erasure().class()) {
        error.is_consequence = super::has_unknown_supertype(class);
        error.suggest(move || nearest(name, member_names(class, kind)));
    }
}

pub fn suggest_in_scope(
    error: &mut Diagnostic,
    scope: &'static Scope,
    kind: &'static str,
    name: Name,
) {
    // The scope itself is gone by the time that the error is shown.
    let locals = scope.entries().filter_map(|(entry, _)| match (*entry, kind) {
        (Entry::Local(name, ..), "variable") | (Entry::LocalClass(name, _), "class") => Some(name),
        _ => None,
    });
    let locals: Vec<Name> = locals.take(MOST_LOCALS).collect();
    let classes: Vec<_> = scope.enclosing_bodies().map(|(class, _)| class).collect();
    let symbols = scope.file.symbols;
    error.suggest(move || {
        let members = classes.iter().flat_map(|class| member_names(class, kind));
        let import = (kind != "method").then(|| missing_import(symbols, name)).flatten();
        import.or_else(|| nearest(name, members.chain(locals.iter().copied())))
    });
}

fn missing_import(symbols: &'static Symbols, name: Name) -> Option<String> {
    if !name.as_str().starts_with(char::is_uppercase) {
        return None;
    }
    let import = |class: Name| format!("`import {};`", class.as_str().replace(['/', '$'], "."));
    let imports: Vec<_> = symbols.finder.classes_named(name).into_iter().map(import).collect();
    (!imports.is_empty()).then(|| format!("add {}", imports.join(" or ")))
}
