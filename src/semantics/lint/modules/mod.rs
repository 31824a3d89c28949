//! The keys for module declarations and the module graph.

mod graph;
mod module;
mod opens;
mod requires_automatic;
mod services;

pub use graph::check_module_graph;

use super::Linter;
use super::declarations::dep_ann;
use super::uses::deprecation::{self, Subject};
use crate::base::diagnostic::Lint;
use crate::model::lookup::{dotted, place_of_name};
use crate::semantics::typed::{Module, Tables};
use clinit_grammar::Span;
use clinit_grammar::ast::{DirectiveKind, ModuleDeclaration};

/// Heeds its annotations. Returns whether `@Deprecated` is among them.
fn read_annotations(linter: &mut Linter, syntax: &ModuleDeclaration, tables: &Tables) -> bool {
    let (known, mut is_deprecated) = (linter.types.known, false);
    let whole = Span::new(0, syntax.span.end);
    for written in syntax.annotations {
        let Some(annotation) = tables.annotations.get(&written.span.start) else { continue };
        if annotation.class == known.suppress_warnings {
            linter.suppress(whole, annotation);
        }
        is_deprecated |= annotation.class == known.deprecated;
    }
    if is_deprecated || syntax.has_deprecated_tag {
        linter.lints.suppressions.add(Lint::Deprecation, whole);
    }
    is_deprecated
}

pub fn check(linter: &mut Linter, syntax: &ModuleDeclaration, checked: &Module, tables: &Tables) {
    let is_deprecated = read_annotations(linter, syntax, tables);
    if linter.is_on(Lint::Module) {
        module::check_friends(linter, syntax);
    }
    services::check_provided(linter, syntax, checked);
    if linter.is_on(Lint::Module) {
        module::check_name(linter, syntax.name);
    }
    if syntax.has_deprecated_tag && !is_deprecated && linter.is_on(Lint::DepAnn) {
        dep_ann::report(linter, syntax.span.into());
    }
    for directive in syntax.directives {
        let (name, place) = (dotted(directive.name), place_of_name(directive.name));
        match directive.kind {
            DirectiveKind::Opens if linter.is_on(Lint::Opens) => opens::check(linter, name, place),
            DirectiveKind::Requires { is_transitive, .. } => {
                if let Some(deprecation) = linter.library().module_deprecation(name) {
                    deprecation::report(linter, place, Subject::Module(name), deprecation);
                }
                requires_automatic::check(linter, name, place, is_transitive);
            }
            _ => {}
        }
    }
    services::check_uses(linter, syntax, checked);
}
