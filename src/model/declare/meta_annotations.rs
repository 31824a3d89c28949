//! Reads `@Retention`, `@Target` and their kin from an annotation interface's declaration.
//!
//! Their values can only be enum constants and class literals, so names suffice. `check` reports
//! any value that is wrong.

use super::SourceClass;
use crate::model::lookup::TypeResolver;
use crate::model::symbols::{MetaAnnotations, Retention, Targets};
use clinit_grammar::ast::{ElementValue, ExprKind};

fn expressions(value: ElementValue) -> Vec<ExprKind> {
    match value {
        ElementValue::Expression(expr) => vec![expr.without_parentheses().kind],
        ElementValue::Array(values, _) => values.iter().flat_map(|&it| expressions(it)).collect(),
        ElementValue::Annotation(_) => Vec::new(),
    }
}

fn constant_name(expr: &ExprKind) -> Option<&'static str> {
    match expr {
        ExprKind::Name(name) => Some(name.as_str()),
        ExprKind::Select(_, name) => Some(name.name.as_str()),
        _ => None,
    }
}

impl SourceClass {
    pub(super) fn read_meta_annotations(&self) -> MetaAnnotations {
        let (known, scope) = (self.class.package.symbols.known(), self.header_scope);
        let mut meta = MetaAnnotations::default();
        for annotation in self.syntax.modifiers.annotations {
            let Some(class) = TypeResolver::class_of(scope, annotation.name) else { continue };
            let values =
                annotation.elements.first().map(|it| expressions(it.value)).unwrap_or_default();
            let mut names = values.iter().filter_map(constant_name);
            if class == known.retention {
                meta.retention = match names.next() {
                    Some("SOURCE") => Retention::Source,
                    Some("RUNTIME") => Retention::Runtime,
                    _ => Retention::Class,
                };
            } else if class == known.target {
                meta.targets = names.filter_map(Targets::from_name).collect();
            } else if let [ExprKind::ClassLiteral(container)] = values[..]
                && class == known.repeatable
            {
                meta.container = TypeResolver::class_of(scope, container);
            }
            meta.is_inherited |= class == known.inherited;
            meta.is_documented |= class == known.documented;
        }
        meta
    }
}
