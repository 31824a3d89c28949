//! Which of the annotations written on a declaration belong to it (JLS 9.7.4, 9.7.5).

mod in_code;
pub mod in_declarations;
mod type_path;

use super::context::Context;
use crate::backend::ir::{Metadata, TypeAnnotation};
use crate::model::symbols::{Annotation, ElementValue, Flags, Targets};
use crate::semantics::typed::Tables;
use clinit_grammar::{ast, names};
use type_path::Collector;

impl<'a> Context<'a> {
    pub fn metadata(
        &self,
        flags: Flags,
        written: ast::List<ast::Annotation>,
        target: Option<Targets>,
    ) -> Metadata {
        let annotations = annotations(self.tables, written, target);
        let is_deprecated = flags.contains(Flags::DEPRECATED)
            || annotations.iter().any(|each| each.class == self.types.known.deprecated);
        Metadata { is_deprecated, annotations, type_annotations: Vec::new() }
    }

    #[inline]
    pub fn type_annotations(
        &self,
        collect: impl FnOnce(&mut Collector<'a>),
    ) -> Vec<TypeAnnotation> {
        if !self.has_type_annotations {
            return Vec::new();
        }
        let mut collector = Collector::new(self.tables);
        collect(&mut collector);
        collector.found
    }
}

pub fn annotations(
    tables: &Tables,
    written: ast::List<ast::Annotation>,
    target: Option<Targets>,
) -> Vec<Annotation> {
    applicable(written.iter().filter_map(|each| tables.annotations.get(&each.span.start)), target)
}

/// Those that apply to `target`, or all without one. Repeated ones go into their container.
pub fn applicable<'a>(
    written: impl IntoIterator<Item = &'a Annotation>,
    target: Option<Targets>,
) -> Vec<Annotation> {
    let applies = |annotation: &Annotation| {
        target.is_none_or(|target| annotation.class.meta_annotations().targets.intersects(target))
    };
    let all = Vec::from_iter(written);
    let mut result = Vec::new();
    for (index, &annotation) in all.iter().enumerate() {
        let is_same = |other: &&&Annotation| other.class == annotation.class;
        if applies(annotation) && !all[..index].iter().any(|other| is_same(&other)) {
            let repeats: Vec<_> = all[index..].iter().filter(is_same).copied().collect();
            result.extend(
                Some(contained(&repeats).unwrap_or_else(|| annotation.clone())).filter(applies),
            );
        }
    }
    result
}

/// `None` for a single annotation.
fn contained(repeats: &[&Annotation]) -> Option<Annotation> {
    let class = repeats.get(1)?.class.meta_annotations().container?;

    let values = repeats.iter().map(|&each| ElementValue::Annotation(each.clone()));
    Some(Annotation {
        class,
        elements: vec![(names::VALUE, ElementValue::Array(values.collect()))],
    })
}
