//! Casting contexts (JLS 5.5) and narrowing reference conversions (5.1.6).

use super::capture::mentions_synthetic_variables;
use super::{TypeList, Types, is_reifiable, mentions, parts};
use crate::model::symbols::{Class, ClassType, Flags, Type, VariableOrigin, Wildcard};
use clinit_grammar::arena;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::hash::Hash;

/// Type arguments nest without end in `T extends Comparable<T>`.
const DEEPEST_ARGUMENT: u32 = 4;

/// How the two classes of a cast are related.
#[derive(Clone, Copy, PartialEq)]
enum Kinship {
    SameClass,
    /// One extends the other.
    Lineal,
    /// Both extend the class in which they are compared.
    Sideways,
}

impl Types {
    pub fn is_castable(&self, from: Type, to: Type) -> bool {
        match (from.is_primitive(), to.is_primitive()) {
            _ if from.is_error() || to.is_error() => true,
            _ if from == Type::Void || to == Type::Void => false,
            (true, true) => from.is_numeric() == to.is_numeric(),
            (true, false) => self.is_subtype(self.boxed(from), to),
            (false, true) => match self.unboxed(from) {
                Some(unboxed) => self.is_subtype(unboxed, to),
                None => {
                    from != Type::Null && self.is_subtype(self.boxed(to), self.upper_bound(from))
                }
            },
            (false, false) => {
                let (distinct, disjoint) = Default::default();
                Narrowing { types: self, distinct, disjoint }.is_reference_castable(from, to, 0)
            }
        }
    }

    /// Whether the JVM's check proves a value to be of type `to` (JLS 5.1.6.2).
    pub fn is_checked_cast(&self, from: Type, to: Type) -> bool {
        if is_reifiable(to) || self.is_subtype(from, to) {
            return true;
        }
        match (self.upper_bound(from), to) {
            (Type::Array(from), Type::Array(to)) => self.is_checked_cast(*from, *to),
            (_, Type::Intersection(all)) => {
                all.parts.iter().all(|&it| self.is_checked_cast(from, it))
            }
            // Where the class's own arguments say nothing, javac trusts those around it.
            (Type::Class(known), Type::Class(target))
                if known.is_parameterized()
                    && !target.arguments.is_empty()
                    && is_reifiable(Type::parameterized(target.class, target.arguments)) =>
            {
                true
            }
            (_, Type::Class(target)) => {
                let implied = self.implied_parameterization(from, target.class);
                implied.is_some_and(|implied| self.is_subtype(Type::Class(implied), to))
            }
            _ => false,
        }
    }

    /// What the type arguments of `class` must be in a value that also has type `known`
    /// (JLS 18.5.5). `None` if there is no such value.
    pub fn implied_parameterization(
        &self,
        known: Type,
        class: &'static Class,
    ) -> Option<&'static ClassType> {
        let own = std::iter::successors(Some(class.declared()), |ty| ty.outer);
        let parameters: Vec<_> = own.flat_map(|ty| ty.class.type_parameters()).copied().collect();
        self.probe(|| {
            let variables = self.new_variables(&parameters, None);
            let open =
                super::Substitution::new(&parameters, variables).apply_to_class(class.declared());
            for site in self.sites(known) {
                let site = self.capture_class(site);
                let ancestors = std::iter::once(&site.class).chain(site.class.ancestors());
                for &shared in ancestors.filter(|it| it.is_generic() && class.is_subclass_of(it)) {
                    let (mine, theirs) =
                        (self.class_as_super(open, shared)?, self.class_as_super(site, shared)?);
                    for (&mine, &theirs) in mine.arguments.iter().zip(theirs.arguments) {
                        let is_vague = mentions(theirs, &mut |_| true);
                        if !self.attempt(|| self.is_same(mine, theirs)) && !is_vague {
                            return None;
                        }
                    }
                    if let (Some(mine), Some(theirs)) = (mine.outer, theirs.outer) {
                        self.attempt(|| self.is_same(Type::Class(mine), Type::Class(theirs)));
                    }
                }
            }
            let or_wildcard = |&variable: &Type| match self.is_proper(variable) {
                true => self.instantiate(variable),
                false => Type::Wildcard(&Wildcard::Unbounded),
            };
            let arguments: TypeList = variables.iter().map(or_wildcard).collect();
            let substitution = super::Substitution::new(&parameters, arena::copy(&arguments));
            Some(substitution.apply_to_class(class.declared()))
        })
    }
}

type Answers<Question> = RefCell<FxHashMap<Question, bool>>;

/// While it is being sought, an answer is false, which ends the cycles of erroneous programs.
fn remembered<Q: Copy + Eq + Hash>(
    answers: &Answers<Q>,
    question: Q,
    find: impl FnOnce() -> bool,
) -> bool {
    if let Some(&known) = answers.borrow().get(&question) {
        return known;
    }
    answers.borrow_mut().insert(question, false);
    let answer = find();
    answers.borrow_mut().insert(question, answer);
    answer
}

/// The check of one cast between reference types. It keeps its answers, since a hierarchy can lead
/// to one question along exponentially many ways.
struct Narrowing<'a> {
    types: &'a Types,
    distinct: Answers<(&'static ClassType, &'static ClassType, u32)>,
    disjoint: Answers<(&'static Class, &'static Class)>,
}

impl Narrowing<'_> {
    fn is_reference_castable(&self, from: Type, to: Type, depth: u32) -> bool {
        match (self.types.upper_bound(from), self.types.upper_bound(to)) {
            (Type::Null | Type::Error(_), _) | (_, Type::Null | Type::Error(_)) => true,
            (from @ Type::Intersection(_), to) | (from, to @ Type::Intersection(_)) => {
                let fits = |&from: &Type| {
                    parts(&to).iter().all(|&to| self.is_reference_castable(from, to, depth))
                };
                parts(&from).iter().all(fits)
            }
            (Type::Array(from), Type::Array(to)) if from.is_primitive() || to.is_primitive() => {
                from == to
            }
            (Type::Array(from), Type::Array(to)) => self.is_reference_castable(*from, *to, depth),
            (array @ Type::Array(_), other) | (other, array @ Type::Array(_)) => {
                self.types.is_subtype(array, other)
            }
            (Type::Class(from), Type::Class(to)) => {
                !self.are_disjoint(from.class, to.class)
                    && !self.have_distinct_supertypes(from, to, depth)
            }
            _ => false,
        }
    }

    fn have_distinct_supertypes(
        &self,
        first: &'static ClassType,
        second: &'static ClassType,
        depth: u32,
    ) -> bool {
        let compare = || self.compare_supertypes(first, second, depth);
        match depth {
            0 => compare(),
            DEEPEST_ARGUMENT.. => false,
            _ => remembered(&self.distinct, (first, second, depth), compare),
        }
    }

    fn compare_supertypes(
        &self,
        first: &'static ClassType,
        second: &'static ClassType,
        depth: u32,
    ) -> bool {
        closest_shared_generics(first.class, second.class).into_iter().any(|class| {
            let kinship = match (first.class == class, second.class == class) {
                (true, true) => Kinship::SameClass,
                (false, false) => Kinship::Sideways,
                _ => Kinship::Lineal,
            };
            let (Some(first), Some(second)) =
                (self.types.class_as_super(first, class), self.types.class_as_super(second, class))
            else {
                return false;
            };
            let mut pairs = first.arguments.iter().zip(second.arguments);
            let outers = first.outer.zip(second.outer);
            pairs.any(|(&first, &second)| {
                self.are_provably_distinct([first, second], kinship, depth + 1)
            }) || outers.is_some_and(|(a, b)| self.have_distinct_supertypes(a, b, depth))
        })
    }

    /// JLS 4.5. Only where both are the own arguments of one class must their parts match exactly:
    /// in a supertype, a part may stem from a type variable that could be anything.
    fn are_provably_distinct(
        &self,
        [first, second]: [Type; 2],
        kinship: Kinship,
        depth: u32,
    ) -> bool {
        let is_open = |argument: Type| match argument {
            Type::Wildcard(Wildcard::Extends(bound) | Wildcard::Super(bound)) => {
                matches!(bound, Type::Variable(_))
            }
            other => matches!(other, Type::Variable(_)),
        };
        let is_lenient = kinship != Kinship::SameClass || is_open(first) || is_open(second);
        let is_vague = |ty| {
            let is_loose = mentions(ty, &mut |_| true)
                || matches!(ty, Type::Class(class) if super::has_wildcards(class));
            is_lenient && is_loose || mentions_synthetic_variables(ty)
        };
        let is_exact = |ty| !matches!(ty, Type::Variable(_) | Type::Wildcard(_)) && !is_vague(ty);
        if !is_lenient && is_exact(first) && is_exact(second) {
            return !self.types.is_same(first, second);
        }
        // A type variable could be anything between its bounds.
        let range = |argument: Type| match argument {
            Type::Wildcard(Wildcard::Unbounded) => (None, self.types.object()),
            Type::Wildcard(Wildcard::Extends(bound)) => (None, *bound),
            Type::Wildcard(Wildcard::Super(bound)) => (Some(*bound), self.types.object()),
            Type::Variable(variable) => {
                let is_known = |&bound: &Type| self.types.without_capture(bound) == bound;
                // Up or down a hierarchy, javac forgets the bounds that a capture adds to its wildcard.
                let upper = match variable.origin {
                    _ if kinship == Kinship::Sideways => variable.upper_bound(),
                    VariableOrigin::Capture(Wildcard::Extends(bound)) => *bound,
                    VariableOrigin::Capture(_) => self.types.object(),
                    _ => variable.upper_bound(),
                };
                (variable.lower_bound().filter(is_known), upper)
            }
            exact => (Some(exact), exact),
        };
        let is_below = |lower: Option<Type>, upper: Type| match lower {
            None => true,
            Some(lower @ Type::Variable(_)) => self.is_reference_castable(lower, upper, depth),
            Some(lower) if is_vague(lower) || is_vague(upper) => match (lower, upper) {
                (Type::Array(_), Type::Array(_)) => self.is_reference_castable(lower, upper, depth),
                _ => {
                    self.types.is_subtype(lower.erasure(), upper.erasure())
                        && self.is_reference_castable(lower, upper, depth)
                }
            },
            Some(lower) if is_lenient => self.types.is_subtype_unchecked(lower, upper),
            Some(lower) => self.types.is_subtype(lower, upper),
        };
        let ((first_lower, first_upper), (second_lower, second_upper)) =
            (range(first), range(second));
        !is_below(first_lower, second_upper)
            || !is_below(second_lower, first_upper)
            || !self.is_reference_castable(first_upper, second_upper, depth)
    }

    /// Whether no object can be an instance of both (JLS 5.1.6.1).
    fn are_disjoint(&self, first: &'static Class, second: &'static Class) -> bool {
        if first.is_subclass_of(second) || second.is_subclass_of(first) {
            return false;
        }
        if !first.is_interface() && !second.is_interface() {
            return true;
        }
        let is_closed_to = |class: &'static Class, other| {
            let are_all_disjoint = || {
                let mut permitted = class.permitted_subclasses().iter();
                permitted.all(|&subclass| self.are_disjoint(subclass, other))
            };
            class.flags().is_final()
                || class.flags().contains(Flags::SEALED)
                    && remembered(&self.disjoint, (class, other), are_all_disjoint)
        };
        is_closed_to(first, second) || is_closed_to(second, first)
    }
}

/// The generic classes above both, without those whose type arguments follow from another's.
fn closest_shared_generics(first: &'static Class, second: &'static Class) -> Vec<&'static Class> {
    let ancestors = std::iter::once(first).chain(first.ancestors().iter().copied());
    let shared: Vec<_> =
        ancestors.filter(|class| class.is_generic() && second.is_subclass_of(class)).collect();
    let is_closest = |class: &&'static Class| {
        !shared.iter().any(|other| other != class && other.is_subclass_of(class))
    };
    shared.iter().copied().filter(is_closest).collect()
}
