//! How classes depend on each other through their supertypes (JLS 8.1.4): cycles and long chains.

use super::{DeclarationProblem, SourceClass};
use crate::base::diagnostic::Log;
use crate::model::lookup::{TypeResolver, without_arguments};
use crate::model::symbols::{Class, ClassList, Nesting};
use clinit_grammar::ast::TypeRefKind;
use rustc_hash::FxHashSet;

/// Each class lists its ancestors, so the cost of a chain grows with the square of its length.
const DEEPEST_INHERITANCE: u32 = 10_000;

/// The length of the longest chain of source classes above a class. `None` if it depends on a cycle.
pub(super) type Depth = Option<u32>;

/// The supertypes, and the classes that qualify their names.
fn direct_dependencies(source: &SourceClass) -> impl Iterator<Item = &'static Class> {
    let written = source.syntax.superclass.into_iter().chain(source.syntax.interfaces);
    let qualifiers = written.filter_map(|supertype| match without_arguments(supertype).kind {
        TypeRefKind::Qualified(qualifier, _) => {
            TypeResolver::class_of(source.header_scope, qualifier)
        }
        _ => None,
    });
    source.find_superclasses().iter().copied().chain(qualifiers)
}

/// What a class comes to depend on by depending on `source`.
fn passed_on(source: &SourceClass) -> impl Iterator<Item = &'static Class> {
    let outline = source.class.outline();
    let outer = outline.enclosing_class.filter(|_| outline.nesting == Nesting::Member);
    direct_dependencies(source).chain(outer)
}

/// The source classes that `source` depends on.
fn dependencies(source: &SourceClass) -> ClassList {
    let mut found = ClassList::default();
    let mut rest: Vec<_> = direct_dependencies(source).collect();
    while let Some(class) = rest.pop() {
        if let Some(other) = SourceClass::of(class).filter(|_| found.insert(class)) {
            rest.extend(passed_on(other));
        }
    }
    found
}

/// Finds the depths of all that `start` depends on too, so each class is visited once.
fn depth(start: &SourceClass) -> Depth {
    let mut open = FxHashSet::from_iter([start.class]);
    let mut path = vec![(start, passed_on(start))];
    while start.depth.get().is_none() {
        let (source, rest) = path.last_mut()?;
        let Some(next) = rest.next() else {
            let above = source.find_superclasses().iter().copied().filter_map(SourceClass::of);
            let depths = above.filter_map(|parent| Some((*parent.depth.get()?)? + 1));
            source.depth.get_or_init(|| Some(depths.max().unwrap_or(0)));
            path.pop();
            continue;
        };
        let Some(next) = SourceClass::of(next) else { continue };
        match next.depth.get() {
            Some(Some(_)) => {}
            None if open.insert(next.class) => path.push((next, passed_on(next))),
            _ => path.drain(..).for_each(|(source, _)| _ = source.depth.set(None)),
        }
    }
    *start.depth.get()?
}

/// Whether the class is part of a cycle, or of too long a chain. The first class of either reports
/// it. Unless `is_settled`, the superclasses of some class are still being sought.
pub(super) fn rejects_supertypes(source: &SourceClass, is_settled: bool, log: &mut Log) -> bool {
    if is_settled && let Some(depth) = depth(source) {
        if depth == DEEPEST_INHERITANCE + 1 {
            log.error(source.syntax, DeclarationProblem::InheritanceTooDeep(DEEPEST_INHERITANCE));
        }
        return depth > DEEPEST_INHERITANCE;
    }
    let above = dependencies(source);
    if !above.contains(&source.class) {
        return false;
    }
    let order = |each: &SourceClass| (&each.body_scope.file.source.path, each.syntax.position);
    let others = above.iter().copied().filter_map(SourceClass::of);
    let mut earlier = others.filter(|other| order(other) < order(source));
    if !earlier.any(|other| dependencies(other).contains(&source.class)) {
        log.error(source.syntax, DeclarationProblem::CyclicInheritance(source.class.to_string()));
    }
    true
}
