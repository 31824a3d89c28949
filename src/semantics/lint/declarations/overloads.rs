//! `overloads`: two methods between which an implicitly typed lambda cannot choose.

use super::place_in;
use crate::base::diagnostic::{Lint, problems};
use crate::model::declare::SourceClass;
use crate::model::symbols::{Class, Method, Symbol, Type};
use crate::model::types::{Signature, Types, is_inherited_in};
use crate::semantics::lint::Linter;
use clinit_grammar::{Name, arena};
use rustc_hash::{FxHashMap, FxHashSet};

problems! {
    enum Concern {
        AmbiguousOverloads(
            first: &'static Method, owner: &'static Class, second: &'static Method, other: &'static Class
        ) => "{first} in {owner} is potentially ambiguous with {second} in {other}"
            caption "differs from `{second}` only in a functional interface"
            note "a call with a lambda that leaves out its parameter types fits both"
            help "give the methods different names",
    }
}

/// The class, then what is above its superclass, then its interfaces from the last to the first.
fn hierarchy(class: &'static Class) -> Vec<&'static Class> {
    let (mut ordered, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![class]);
    while let Some(class) = pending.pop() {
        if seen.insert(class) {
            ordered.push(class);
            pending.extend(class.supertypes().interfaces.iter().map(|interface| interface.class));
            pending.extend(class.superclass());
        }
    }
    ordered
}

/// That of its function, if it is a functional interface.
fn arity(types: &Types, ty: Type) -> Option<usize> {
    let class = ty.class().filter(|class| class.is_interface())?;
    Some(types.function_methods(class)?.first()?.parameters.len())
}

fn takes_function(types: &Types, method: &Method) -> bool {
    let may_be_one = |&ty: &Type| match ty.component().filter(|_| method.is_varargs()).unwrap_or(ty)
    {
        Type::Variable(_) => method.owner.is_generic(),
        ty => arity(types, ty).is_some_and(|count| count > 0),
    };
    method.parameters.iter().any(may_be_one)
}

/// The members that take a function, by name. In each group the later declarations come first.
fn groups(types: &Types, class: &'static Class) -> Vec<Vec<&'static Method>> {
    let (mut groups, mut index_of) = (Vec::new(), FxHashMap::<Name, usize>::default());
    for owner in hierarchy(class) {
        let is_member = |method: &&&Method| {
            owner == class
                || is_inherited_in(method.flags.access(), owner, class)
                    && !(owner.is_interface() && method.flags.is_static())
        };
        for &method in owner.members().methods.iter().rev().filter(is_member) {
            if !method.is_constructor() && takes_function(types, method) {
                let index = *index_of.entry(method.name).or_insert(groups.len());
                groups.resize_with(groups.len().max(index + 1), Vec::new);
                groups[index].push(method);
            }
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// With a variable-arity parameter repeated up to `count`.
fn spread(method: &Method, parameters: &[Type], count: usize) -> Vec<Type> {
    let mut spread = parameters.to_vec();
    if let Some(Type::Array(element)) = spread.pop_if(|_| method.is_varargs()) {
        spread.resize(count, *element);
    }
    spread
}

fn are_ambiguous(types: &Types, site: Type, first: &Method, second: &Method) -> bool {
    let (mine, mut theirs) =
        (types.parameter_types(site, first), types.parameter_types(site, second));
    let without_parameters = |signature| Signature { parameters: &[], ..signature };
    if types.has_same_signature(&without_parameters(mine), &without_parameters(theirs)) {
        theirs = theirs.adapted_to(&mine);
    }
    let count = mine.parameters.len().max(theirs.parameters.len());
    let (mine, theirs) =
        (spread(first, mine.parameters, count), spread(second, theirs.parameters, count));
    let are_related = |&(a, b): &(Type, Type)| types.is_subtype(a, b) || types.is_subtype(b, a);
    let are_alike =
        |(a, b)| arity(types, a).is_some_and(|count| count > 0 && arity(types, b) == Some(count));
    let pairs = mine.iter().copied().zip(theirs.iter().copied());
    let mut differing = pairs.filter(|pair| !are_related(pair)).peekable();
    mine.len() == theirs.len() && differing.peek().is_some() && differing.all(are_alike)
}

/// The method itself, unless `class` declares it to override another.
fn origin(
    types: &Types,
    class: &'static Class,
    all: &[&'static Method],
    method: &'static Method,
) -> &'static Method {
    let is_overridden =
        |other: &&&Method| other.owner != class && types.overrides(method, other, class);
    all.iter().filter(|_| method.owner == class).find(is_overridden).unwrap_or(&method)
}

/// Whether the two are ambiguous in a direct supertype already.
fn is_inherited_pair(
    types: &Types,
    class: &'static Class,
    [first, second]: [&'static Method; 2],
) -> bool {
    class.direct_supertypes().map(|direct| direct.class).any(|direct| {
        [first, second].iter().all(|method| direct.is_subclass_of(method.owner))
            && are_ambiguous(types, Type::Class(direct.declared()), first, second)
    })
}

fn as_member(types: &Types, site: Type, method: &Method) -> &'static Method {
    let Signature { type_parameters, parameters, result, .. } = types.method_type(site, method);
    let plain = Method::plain(method.owner, method.name, method.flags, parameters, result);
    arena::alloc(Method { type_parameters, ..plain })
}

pub fn check(linter: &mut Linter, source: &SourceClass) {
    let (types, class) = (linter.types, source.class);
    let site = Type::Class(class.declared());
    for all in groups(types, class).into_iter().rev() {
        let is_overridden = |method: &Method| {
            let is_below = |other: &Method| !method.owner.is_subclass_of(other.owner);
            all.iter().any(|other| is_below(other) && types.overrides(other, method, class))
        };
        let mut rest = Vec::from_iter(all.iter().copied().filter(|method| !is_overridden(method)));
        rest.retain(|&method| !is_suppressed(linter, class, method));
        while !rest.is_empty() {
            let first = rest.remove(0);
            let is_rival = |&second: &&'static Method| {
                are_ambiguous(types, site, first, second)
                    && !is_inherited_pair(
                        types,
                        class,
                        [first, second].map(|each| origin(types, class, &all, each)),
                    )
            };
            // Each method is named in one warning at most.
            let Some(second) = rest.iter().position(is_rival).map(|index| rest.remove(index))
            else {
                continue;
            };
            let [own, other] = [first, second].map(|method| as_member(types, site, method));
            let concern = Concern::AmbiguousOverloads(own, first.owner, other, second.owner);
            linter.warn(Lint::Overloads, place_in(source, first), concern);
        }
    }
}

/// The annotations of the members have not been checked yet.
fn is_suppressed(linter: &Linter, class: &'static Class, method: &'static Method) -> bool {
    let suppression = || Symbol::Method(method).annotation(linter.types.known.suppress_warnings);
    method.owner == class
        && suppression().is_some_and(|found| found.keys().any(|key| key == Lint::Overloads.key()))
}
