//! Where inference gives up, since it would not end in any useful time.

use super::{Types, mentions};
use crate::base::diagnostic::problems;
use crate::model::symbols::{LARGEST_TYPE, Type, TypeVariable};

/// A substitution copies a shared part once for each use. For larger types, that is avoided.
pub(super) const LARGEST_COPY: u32 = 500;

/// Incorporation relates each two parameters of a chain, by way of each third.
const MOST_LINKED_PARAMETERS: usize = 250;

problems! {
    pub enum Excess {
        TypeTooLarge(limit: u32) => "the type of this expression has more than {limit} parts",
        TooManyLinkedParameters(limit: usize) =>
            "cannot infer more than {limit} type parameters that bound each other",
    }
}

impl Types {
    /// Why inference gave up, if it did since this was last asked.
    pub fn take_excess(&self) -> Option<Excess> {
        self.excess.take()
    }

    /// Whether the bounds of these type parameters can be inferred with.
    pub(super) fn admits(&self, parameters: &[&'static TypeVariable]) -> bool {
        let is_linked = |each: &&&TypeVariable| matches!(each.bounds(), [Type::Variable(_)]);
        let is_excess = parameters.len() > MOST_LINKED_PARAMETERS
            && parameters.iter().filter(is_linked).count() > MOST_LINKED_PARAMETERS;
        if is_excess {
            self.excess.set(Some(Excess::TooManyLinkedParameters(MOST_LINKED_PARAMETERS)));
        }
        !is_excess
    }

    /// What an inference variable may be made equal to, in place of `instance`.
    pub(super) fn within_limits(&self, instance: Type) -> Type {
        let mut size = 0;
        let excess = self.excess.take().or_else(|| {
            self.is_oversized(instance, &mut size).then_some(Excess::TypeTooLarge(LARGEST_TYPE))
        });
        if excess.is_some() {
            self.excess.set(excess);
            return Type::ERROR;
        }
        if size > LARGEST_COPY { self.instantiate(instance) } else { instance }
    }

    /// Adds to `size` that of `ty`, with the instances of its variables.
    fn is_oversized(&self, ty: Type, size: &mut u32) -> bool {
        *size = size.saturating_add(ty.size());
        *size > LARGEST_TYPE
            || ty.has_inference()
                && mentions(ty, &mut |variable| match (variable, self.shallow(variable)) {
                    (Type::Variable(_), _) | (_, Type::Inference(_)) => false,
                    (_, instance) => self.is_oversized(instance, size),
                })
    }
}
