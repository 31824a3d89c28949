//! Ties the type annotations in a method's body to offsets, slots and handlers (JVMS 4.7.20.1).

use super::{Assembler, Pc};
use crate::emit::tree::TypeAnnotation;
use ristretto_classfile::attributes::{LocalVariableTarget, TargetType};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub enum Anchor {
    Instruction(Pc),
    /// The handler at this offset, for the class at this index of the constant pool.
    Handler(Pc, u16),
}

impl Assembler {
    pub fn annotate(&mut self, annotations: &'static [TypeAnnotation], anchor: Anchor) {
        if !annotations.is_empty() {
            self.annotations.push((annotations, anchor));
        }
    }

    /// Those of expressions and then those of variables, each in source order. Where code was
    /// copied, an expression is its last copy and a variable is all of them.
    pub(super) fn type_annotations(&self) -> Vec<TypeAnnotation> {
        let mut groups: BTreeMap<_, Vec<TypeAnnotation>> = BTreeMap::new();
        for &(annotations, anchor) in &self.annotations {
            let mut placed = annotations.to_vec();
            placed.iter_mut().for_each(|annotation| self.place(&mut annotation.target, anchor));
            groups.insert((matches!(anchor, Anchor::Handler(..)), annotations[0].position), placed);
        }
        for range in &self.live_ranges {
            let annotations = range.variable.annotations;
            let Some(first) = annotations.first().filter(|_| range.start < range.end) else {
                continue;
            };
            for annotation in
                groups.entry((true, first.position)).or_insert_with(|| annotations.to_vec())
            {
                if let TargetType::LocalVar { local_variable_targets, .. } = &mut annotation.target
                {
                    let [start_pc, length, index] =
                        [range.start, range.end - range.start, range.slot].map(|it| it as u16);
                    local_variable_targets.push(LocalVariableTarget { start_pc, length, index });
                }
            }
        }
        groups.into_values().flatten().collect()
    }

    fn place(&self, target: &mut TargetType, anchor: Anchor) {
        match (target, anchor) {
            (
                TargetType::Offset { offset, .. } | TargetType::TypeArgument { offset, .. },
                Anchor::Instruction(pc),
            ) => {
                *offset = pc as u16;
            }
            (TargetType::Catch { exception_table_index, .. }, Anchor::Handler(pc, class)) => {
                let index =
                    self.handlers.iter().position(|it| (it.target, it.class) == (pc, class));
                *exception_table_index = index.unwrap_or(0) as u16;
            }
            _ => {}
        }
    }
}
