//! The notional class of an intersection must be legal (JLS 4.9).

use super::Rules;
use super::problem::{ClassProblem, OverrideFault, SupertypeClash};
use crate::base::diagnostic::Place;
use crate::model::symbols::{Access, ClassType, Flags, Method, Type};
use crate::model::types::Signature;

/// A method that one part of the intersection brings.
struct Contribution {
    site: &'static ClassType,
    method: &'static Method,
    signature: Signature,
}

impl Contribution {
    /// Where one overrides the other, their own classes have been checked.
    fn is_unrelated_namesake_of(&self, later: &Contribution) -> bool {
        let (mine, theirs) = (self.method.owner, later.method.owner);
        self.method.name == later.method.name
            && self.site != later.site
            && !mine.is_subclass_of(theirs)
            && !(mine.is_interface() && theirs.is_subclass_of(mine))
    }
}

impl Rules<'_> {
    pub(super) fn check_intersection(&mut self, parts: &[Type], place: Place) {
        if parts.len() < 2 {
            return;
        }
        self.lint().on_intersection(place, parts);
        let written: Vec<_> = parts.iter().flat_map(|&part| self.types.sites(part)).collect();
        self.check_parameterizations(&written, place);
        let all = self.contributions(parts);
        for (index, second) in all.iter().enumerate() {
            for first in &all[..index] {
                if self.have_only_erasure_in_common(first, second) {
                    let site = Type::intersection(clinit_grammar::arena::copy(parts));
                    let both = [second.method, first.method];
                    self.error(place, self.name_clash(site, both, "overrides"));
                    return;
                }
                if self.are_rivals(first, second) && !self.can_coexist(&all, first, second, place) {
                    return;
                }
            }
        }
    }

    fn contributions(&self, parts: &[Type]) -> Vec<Contribution> {
        let object = self.types.known.object;
        // The public methods of `Object` suit every interface.
        let protected =
            object.members().methods.iter().filter(|it| it.flags.access() == Access::Protected);
        let of_object =
            |&method| Contribution { site: object.raw(), method, signature: Signature::of(method) };
        let mut all: Vec<_> = protected.map(of_object).collect();
        for site in parts.iter().flat_map(|&part| self.types.sites(self.types.capture(part))) {
            let classes = std::iter::once(&site.class).chain(site.class.ancestors());
            let classes = classes.filter(|&&it| it != object);
            for &method in classes.flat_map(|it| it.members().methods) {
                let is_inherited = !(method.flags.is_static() && method.owner.is_interface());
                if is_inherited && !method.flags.is_private() && !method.is_constructor() {
                    let signature = self.types.method_type(Type::Class(site), method);
                    all.push(Contribution { site, method, signature });
                }
            }
        }
        all
    }

    fn have_only_erasure_in_common(&self, first: &Contribution, second: &Contribution) -> bool {
        first.is_unrelated_namesake_of(second)
            && first.site.class.flags().is_abstract()
            && super::overriding::have_same_erasure(first.method, second.method)
            && !self.types.are_override_equivalent(&first.signature, &second.signature)
    }

    fn are_rivals(&self, first: &Contribution, second: &Contribution) -> bool {
        first.is_unrelated_namesake_of(second)
            && self.types.are_override_equivalent(&first.signature, &second.signature)
    }

    fn obstacle_to_implementing(
        &self,
        concrete: &Contribution,
        required: &Contribution,
    ) -> Option<OverrideFault> {
        let (types, flags) = (self.types, concrete.method.flags);
        let allowed = required.signature.adapted_to(&concrete.signature).throws;
        let (result, expected) = (concrete.signature.result, required.signature.result);
        let is_allowed = |&thrown: &Type| {
            !types.is_checked_exception(thrown)
                || allowed.iter().any(|wide| types.is_subtype(thrown.erasure(), wide.erasure()))
        };
        if flags.is_static() || flags.access() != Access::Public {
            Some(OverrideFault::NotPublicInBound)
        } else if !concrete.signature.throws.iter().all(is_allowed) {
            Some(OverrideFault::ThrowsInBound)
        } else if !types.is_subtype(result, expected.erasure()) && result != expected {
            Some(OverrideFault::ResultInBound)
        } else {
            None
        }
    }

    /// Reports why, if they cannot.
    fn can_coexist(
        &mut self,
        all: &[Contribution],
        first: &Contribution,
        second: &Contribution,
        place: Place,
    ) -> bool {
        let (method, other) = (first.method, second.method);
        let namesakes = || all.iter().filter(|it| it.method.name == method.name);
        let equivalents = || {
            namesakes()
                .filter(|it| self.types.are_override_equivalent(&it.signature, &first.signature))
                .map(|it| it.method)
        };
        let is_overridden = |above: &Method| {
            let is_below =
                |it: &Method| it.owner != above.owner && it.owner.is_subclass_of(above.owner);
            equivalents()
                .any(|it| is_below(it) && (above.owner.is_interface() || !it.owner.is_interface()))
        };
        let both_remain = !is_overridden(method) && !is_overridden(other);
        let is_concrete = !method.owner.is_interface() && !method.flags.is_abstract();
        if is_concrete
            && other.owner.is_interface()
            && !is_overridden(method)
            && let Some(obstacle) = self.obstacle_to_implementing(first, second)
        {
            let problem =
                ClassProblem::BadOverride(method, method.owner, "implement", other, other.owner);
            self.error(place, problem).detail(obstacle);
            return false;
        }
        let has_default = (method.flags | other.flags).contains(Flags::DEFAULT);
        let signatures = namesakes().map(|it| it.signature);
        let declared = |part: &Contribution| part.method.owner.declared();
        let has_common_result =
            self.has_common_result(signatures, &first.signature, &second.signature);
        let (sites, clash) = if !has_common_result {
            ([second.site, first.site], SupertypeClash::Results(method))
        } else if has_default && both_remain && equivalents().all(|it| it.owner.is_interface()) {
            ([declared(first), declared(second)], SupertypeClash::DefaultInBound(method))
        } else {
            return true;
        };
        let [a, b] = sites.map(Type::Class);
        self.error(place, ClassProblem::IncompatibleSupertypes(a, b, clash));
        false
    }
}
