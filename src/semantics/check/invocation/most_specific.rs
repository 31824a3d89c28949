//! The most specific of several applicable methods (JLS 15.12.2.5 and 18.5.4).

use super::overload::{Choice, Failure, Phase, Search};
use crate::model::symbols::{Flags, Method, Type};
use crate::model::types::{Signature, erase_all, supertype_order};
use crate::semantics::check::Checker;
use crate::semantics::check::expression::Poly;
use clinit_grammar::arena;
use smallvec::SmallVec;

impl Checker {
    pub(super) fn most_specific(
        &self,
        search: &Search,
        applicable: &[Choice],
        arguments: &[Poly],
    ) -> Result<Choice, Failure> {
        let beats = |a: &Choice, b: &Choice| self.is_more_specific(search, a, b, arguments);
        let mut maximal: SmallVec<[Choice; 4]> = SmallVec::new();
        let is_member = |choice: &&Choice| {
            !applicable
                .iter()
                .any(|below| self.supersedes(below.method, choice.method, search.site))
        };
        for choice in applicable.iter().filter(is_member) {
            if !maximal.iter().any(|kept| beats(kept, choice) && !beats(choice, kept)) {
                maximal.retain(|kept| !beats(choice, kept) || beats(kept, choice));
                maximal.push(*choice);
            }
        }

        match maximal[..] {
            [only] => Ok(only),
            [first, second, ..] => self
                .merge_equivalent(search, &maximal)
                .ok_or(Failure::Ambiguous(first.method, second.method)),
            [] => Err(Failure::Inapplicable),
        }
    }

    /// Methods with the same signature can be inherited along several paths.
    fn merge_equivalent(&self, search: &Search, maximal: &[Choice]) -> Option<Choice> {
        let types = &self.types;
        let signature = |choice: &Choice| types.method_type(search.site, choice.method);
        let first = signature(&maximal[0]);
        if !maximal.iter().all(|it| types.are_override_equivalent(&first, &signature(it))) {
            return None;
        }
        let is_concrete =
            |it: &&Choice| !it.method.flags.intersects(Flags::ABSTRACT | Flags::DEFAULT);
        let mut concrete = maximal.iter().filter(is_concrete);
        if let Some(&found) = concrete.next() {
            let is_hidden = |other: &Choice| {
                other.method.owner != found.method.owner
                    && types.overrides(found.method, other.method, found.method.owner)
            };
            return concrete.all(is_hidden).then_some(found);
        }
        if let Some(&found) = maximal.iter().find(|choice| self.is_abstract_again(choice.method)) {
            return Some(found);
        }
        // Abstract methods that differ in the class file stay apart.
        let erased = |choice: &Choice| erase_all(choice.method.parameters);
        if maximal.iter().any(|choice| erased(choice) != erased(&maximal[0])) {
            return None;
        }
        let is_preferred = |choice: &&Choice, exactly: bool| {
            let mine = signature(choice);
            maximal.iter().map(signature).all(|theirs| {
                types.is_subsignature(&mine, &theirs)
                    && if exactly {
                        types.is_subtype(mine.result, theirs.adapted_to(&mine).result)
                    } else {
                        types.is_return_substitutable(&mine, &theirs)
                    }
            })
        };
        // Of equally good ones, javac takes the second that it meets, then the first, then the rest.
        let mut ordered: SmallVec<[&Choice; 4]> = maximal.iter().collect();
        ordered.sort_by_key(|choice| supertype_order(choice.method.owner));
        ordered.swap(0, 1);
        let best = |exactly| ordered.iter().copied().find(|choice| is_preferred(choice, exactly));
        let preferred = best(true).or_else(|| best(false))?;
        let mine = signature(preferred);
        let throws = maximal.iter().fold(mine.throws, |throws, other| {
            arena::copy(&types.common_exceptions(throws, signature(other).adapted_to(&mine).throws))
        });
        Some(Choice { throws: (throws != mine.throws).then_some(throws), ..*preferred })
    }

    /// Whether a class declares `method` over a concrete one, which for javac still implements
    /// the methods of the interfaces.
    fn is_abstract_again(&self, method: &Method) -> bool {
        let above = method.owner.superclasses().skip(1);
        let mut named = above.flat_map(|class| class.members().methods_named(method.name));
        !method.owner.is_interface()
            && named.any(|other| {
                !other.flags.is_abstract() && self.types.overrides(method, other, method.owner)
            })
    }

    fn is_more_specific(
        &self,
        search: &Search,
        first: &Choice,
        second: &Choice,
        arguments: &[Poly],
    ) -> bool {
        let types = &self.types;
        let mine = if search.is_diamond {
            first.method.parameters
        } else {
            types.parameter_types(search.site, first.method).parameters
        };
        let compare = || {
            let inferring = Search { type_arguments: &[], ..*search };
            let declared = Signature::of_parameters(second.method);
            let Ok(instance) = self.instantiate(&inferring, second.method, declared) else {
                return false;
            };
            let (theirs, phase) = (instance.signature.parameters, first.phase);
            let count = match phase {
                Phase::VariableArity => arguments.len().max(mine.len()).max(theirs.len()),
                _ => arguments.len(),
            };
            (0..count).all(|index| {
                let (mine, theirs) = (phase.parameter(mine, index), phase.parameter(theirs, index));
                let as_function =
                    arguments.get(index).and_then(|it| self.compare_functions(it, mine, theirs));
                as_function.unwrap_or_else(|| types.is_subtype_uncaptured(mine, theirs))
            })
        };
        let (holds, is_unchecked) = types.watch_bounds(|| types.probe(compare));
        holds && !is_unchecked
    }

    /// `None` unless both are unrelated functional interfaces and the argument can tell them apart.
    fn compare_functions(&self, argument: &Poly, mine: Type, theirs: Type) -> Option<bool> {
        let (Type::Class(mine), Type::Class(theirs)) = (mine, theirs) else { return None };
        if matches!(argument, Poly::Standalone(_) | Poly::Call(_))
            || mine.class.is_subclass_of(theirs.class)
            || theirs.class.is_subclass_of(mine.class)
        {
            return None;
        }
        let types = &self.types;
        let (_, captured) = types.function_type(types.capture_class(mine))?;
        let (_, plain) = types.function_type(types.without_wildcards(mine))?;
        let (_, other) = types.function_type(types.without_wildcards(theirs))?;
        let bare = |signature: Signature| Signature { parameters: &[], ..signature };
        let is_alike = types.has_same_signature(&bare(plain), &bare(other));
        let other = other.adapted_to(&plain);
        // javac does not infer the other's whole result type from a captured one.
        let is_captured =
            matches!(captured.result, Type::Variable(_)) && captured.result != plain.result;
        if has_switch(argument) || is_captured && matches!(other.result, Type::Inference(_)) {
            return Some(false);
        }
        let mut leaves = Vec::new();
        collect_leaves(argument, &mut leaves);
        let mut preferences = Vec::new();
        for leaf in leaves {
            let Poly::Functional(functional) = leaf else { return Some(false) };
            preferences.push(functional.result_shapes(self)?);
        }
        let is_better =
            |results: &Vec<ResultShape>| self.is_better_result(results, &captured, &other);
        Some(
            is_alike
                && types.are_same(plain.parameters, other.parameters)
                && other.parameters.iter().zip(captured.parameters).all(|(&theirs, &mine)| {
                    !plain.type_parameters.is_empty() || types.is_subtype(theirs, mine)
                })
                && preferences.iter().all(is_better),
        )
    }

    fn is_better_result(
        &self,
        results: &[ResultShape],
        mine: &Signature,
        theirs: &Signature,
    ) -> bool {
        let (mine, theirs) = (mine.result, theirs.result);
        if theirs == Type::Void || mine == Type::Void {
            return theirs == Type::Void;
        }
        if results.is_empty() {
            return self.types.is_subtype(mine, theirs);
        }
        results.iter().all(|result| match result {
            _ if mine.is_primitive() != theirs.is_primitive() => {
                matches!(result, ResultShape::Primitive) == mine.is_primitive()
            }
            ResultShape::Function(nested) => {
                let nested =
                    self.compare_functions(&Poly::Functional(nested.clone()), mine, theirs);
                nested.unwrap_or_else(|| self.types.is_subtype(mine, theirs))
            }
            _ => self.types.is_subtype(mine, theirs),
        })
    }
}

/// What a lambda's result expression, or a referenced method's result, is.
pub enum ResultShape {
    Primitive,
    Reference,
    Function(super::Functional),
}

pub(super) fn collect_leaves<'a>(poly: &'a Poly, leaves: &mut Vec<&'a Poly>) {
    match poly.alternatives() {
        [] => leaves.push(poly),
        alternatives => alternatives.iter().for_each(|each| collect_leaves(each, leaves)),
    }
}

/// javac does not look at the results of a switch to prefer a functional interface.
fn has_switch(poly: &Poly) -> bool {
    matches!(poly, Poly::Switch(_)) || poly.alternatives().iter().any(has_switch)
}
