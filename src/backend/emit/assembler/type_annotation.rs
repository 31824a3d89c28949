//! Ties the type annotations in a method's body to offsets, slots and handlers (JVMS 4.7.20.1).

use super::{Assembler, Pc};
use crate::backend::ir::TypeAnnotation;
use clinit_grammar::Span;
use ristretto_classfile::attributes::{LocalVariableTarget, TargetType};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub enum Anchor {
    Instruction(Pc),
    /// The creation of an anonymous class, which is listed among the declarations.
    AnonymousClass(Pc),
    /// The handler at this offset, for the class at this index of the constant pool.
    Handler(Pc, u16),
}

impl Assembler {
    pub fn annotate(&mut self, annotations: &'static [TypeAnnotation], anchor: Anchor) {
        if !annotations.is_empty() {
            self.annotations.push((annotations, anchor));
        }
    }

    /// The method's own and then those of each initializer. Within these, expressions come before
    /// declarations, each in source order. Where code was copied, an expression is its last copy
    /// and a variable is all of them.
    pub(super) fn type_annotations(&self, initializers: &[Span]) -> Vec<TypeAnnotation> {
        let order = |is_declaration: bool, first: &TypeAnnotation| {
            let holds = |span: &Span| (span.start..span.end).contains(&first.position);
            (initializers.iter().position(holds), is_declaration, first.position)
        };
        let mut groups: BTreeMap<_, Vec<TypeAnnotation>> = BTreeMap::new();
        for &(annotations, anchor) in &self.annotations {
            let mut placed = annotations.to_vec();
            placed.iter_mut().for_each(|annotation| self.place(&mut annotation.target, anchor));
            groups
                .insert(order(!matches!(anchor, Anchor::Instruction(_)), &annotations[0]), placed);
        }
        // By where they are written: the group and the place in it.
        let mut listed = BTreeMap::new();
        for range in self.live_ranges.iter().filter(|range| range.start < range.end) {
            let [start_pc, length, index] =
                [range.start, range.end - range.start, range.slot].map(|value| value as u16);
            let annotations = range.variable.annotations;
            for on_type in annotations.chunk_by(|left, right| left.position == right.position) {
                let written = (on_type[0].declarator, on_type[0].position);
                let &mut (group, start) = listed.entry(written).or_insert_with(|| {
                    let group = order(true, &annotations[0]);
                    let entries = groups.entry(group).or_default();
                    entries.extend_from_slice(on_type);
                    (group, entries.len() - on_type.len())
                });
                let entries = &mut groups.entry(group).or_default()[start..];
                for (entry, annotation) in entries.iter_mut().zip(on_type) {
                    // Where variables differ in their dimensions, javac gives the last one's path.
                    entry.path.clone_from(&annotation.path);
                    if let TargetType::LocalVar { local_variable_targets, .. } = &mut entry.target {
                        // javac lists a range once for each annotation on the same type.
                        let target = LocalVariableTarget { start_pc, length, index };
                        local_variable_targets.extend(std::iter::repeat_n(target, on_type.len()));
                    }
                }
            }
        }
        groups.into_values().flatten().collect()
    }

    fn place(&self, target: &mut TargetType, anchor: Anchor) {
        match (target, anchor) {
            (
                TargetType::Offset { offset, .. } | TargetType::TypeArgument { offset, .. },
                Anchor::Instruction(pc) | Anchor::AnonymousClass(pc),
            ) => {
                *offset = pc as u16;
            }
            (TargetType::Catch { exception_table_index, .. }, Anchor::Handler(pc, class)) => {
                let index =
                    self.handlers.iter().rposition(|row| (row.target, row.class) == (pc, class));
                let rows_before = *exception_table_index;
                *exception_table_index = (index.unwrap_or(0) as u16).saturating_sub(rows_before);
            }
            _ => {}
        }
    }
}
