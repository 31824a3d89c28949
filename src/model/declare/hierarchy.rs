//! Supertypes, bounds and permitted subclasses (JLS 8.1.2 to 8.1.6).
//!
//! The classes of the supertypes are found first, and their type arguments later: an argument may
//! name a member that the class inherits from that very supertype.

use super::dependence::rejects_supertypes;
use super::{DeclarationProblem, SourceClass, for_each_nested};
use crate::base::diagnostic::Log;
use crate::model::lookup::{TypeResolver, direct_superclasses, without_annotations};
use crate::model::symbols::{Class, ClassType, Flags, Supertypes, Type, TypeVariable};
use crate::model::types::TypeList;
use clinit_grammar::arena;
use clinit_grammar::ast::{ClassKind, Identifier, TypeParameter, TypeRef, TypeRefKind};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::thread::LocalKey;

/// A signature takes five bytes for each, so no class file has room for this many.
const MOST_TYPE_PARAMETERS: usize = 15_000;

type InProgress = RefCell<Vec<&'static Class>>;

thread_local! {
    static FINDING_SUPERCLASSES: InProgress = const { RefCell::new(Vec::new()) };
    static RESOLVING_SUPERTYPES: InProgress = const { RefCell::new(Vec::new()) };
}

/// `None` if this thread is already doing the same work for `class`.
fn unless_in_progress<T>(
    stack: &'static LocalKey<InProgress>,
    class: &'static Class,
    work: impl FnOnce() -> T,
) -> Option<T> {
    if stack.with_borrow(|stack| stack.contains(&class)) {
        return None;
    }
    stack.with_borrow_mut(|stack| stack.push(class));
    let result = work();
    stack.with_borrow_mut(Vec::pop);
    Some(result)
}

impl SourceClass {
    fn implicit_superclass(&self) -> Option<&'static ClassType> {
        let known = self.class.package.symbols.known();
        match (self.syntax.kind, self.placement.base) {
            _ if self.class == known.object => None,
            (_, Some(base)) if !base.class.is_interface() => Some(base),
            (ClassKind::Enum, _) => {
                Some(ClassType::new(known.enum_class, arena::copy(&[self.class.erasure()]), None))
            }
            (ClassKind::Record, _) => Some(known.record.raw()),
            _ => Some(known.object.raw()),
        }
    }

    fn implicit_interface(&self) -> Option<&'static ClassType> {
        match self.syntax.kind {
            ClassKind::Annotation => Some(self.class.package.symbols.known().annotation.raw()),
            _ => self.placement.base.filter(|base| base.class.is_interface()),
        }
    }

    pub(super) fn find_superclasses(&self) -> &'static [&'static Class] {
        if let Some(known) = self.superclasses.get() {
            return known;
        }
        let found = unless_in_progress(&FINDING_SUPERCLASSES, self.class, || {
            let named = |syntax| TypeResolver::class_of(self.header_scope, syntax);
            let implicit = || self.implicit_superclass().map(|it| it.class);
            let mut all = Vec::from_iter(self.syntax.superclass.and_then(named).or_else(implicit));
            all.extend(self.syntax.interfaces.iter().filter_map(named));
            all.extend(self.implicit_interface().map(|it| it.class));
            arena::copy(&all)
        });
        found.map_or(&[], |found| *self.superclasses.get_or_init(|| found))
    }

    pub(super) fn resolve_supertypes(&self) -> Option<Supertypes> {
        unless_in_progress(&RESOLVING_SUPERTYPES, self.class, || {
            self.resolving(self.header_scope, |resolver| self.resolve_header(resolver))
        })
    }

    fn resolve_header(&self, resolver: &mut TypeResolver<'_>) -> Supertypes {
        let implicit = self.implicit_superclass();
        if rejects_supertypes(self, FINDING_SUPERCLASSES.with_borrow(Vec::is_empty), resolver.log) {
            return Supertypes { superclass: implicit, interfaces: &[], is_erroneous: true };
        }
        let written = self.syntax.superclass.map(|it| resolve_supertype(resolver, it, false));
        let mut is_erroneous = matches!(written, Some(None));
        let mut interfaces = Vec::from_iter(self.implicit_interface());
        for syntax in self.syntax.interfaces {
            match resolve_supertype(resolver, syntax, true) {
                Some(found) if interfaces.iter().any(|other| other.class == found.class) => {
                    resolver.log.error(syntax, DeclarationProblem::RepeatedInterface);
                }
                Some(found) => interfaces.push(found),
                None => is_erroneous = true,
            }
        }
        let superclass = written.flatten().or(implicit);
        Supertypes { superclass, interfaces: arena::copy(&interfaces), is_erroneous }
    }

    pub(super) fn resolve_permitted(&self) -> &'static [&'static Class] {
        let mut permitted = Vec::new();
        if self.syntax.kind == ClassKind::Enum {
            return &[];
        } else if !self.syntax.permits.is_empty() {
            self.resolving(self.permits_scope(), |resolver| {
                permitted.extend(
                    self.syntax.permits.iter().filter_map(|it| resolver.resolve(it).class()),
                );
            });
        } else if self.class.flags().contains(Flags::SEALED) {
            for &top_level in self.body_scope.file.declared_classes() {
                for_each_nested(top_level, &mut |class| {
                    if direct_superclasses(class).contains(&self.class) {
                        permitted.push(class);
                    }
                });
            }
        }
        arena::copy(&permitted)
    }
}

fn resolve_supertype(
    resolver: &mut TypeResolver<'_>,
    syntax: &TypeRef,
    is_interface: bool,
) -> Option<&'static ClassType> {
    let ty = match resolver.resolve(syntax) {
        Type::Class(ty) => ty,
        Type::Error(_) => return None,
        other => {
            resolver.unexpected(syntax, "class", other);
            return None;
        }
    };
    if ty.class.is_interface() != is_interface {
        resolver.log.error(
            syntax,
            if is_interface {
                DeclarationProblem::InterfaceExpected
            } else {
                DeclarationProblem::NoInterfaceExpected
            },
        );
        return None;
    }
    if ty.class.flags().is_final() {
        resolver.log.error(syntax, DeclarationProblem::FinalSuperclass(ty.class));
    }
    if let Some(&wildcard) = ty.arguments.iter().find(|it| matches!(it, Type::Wildcard(_))) {
        resolver.unexpected(syntax, "class or interface without bounds", wildcard);
        return None;
    }
    Some(ty)
}

/// What is wrong with the last of `bounds`, in a type parameter or an intersection cast (JLS 4.4).
pub fn bound_problem(bounds: &[Type]) -> Option<DeclarationProblem> {
    let (&last, earlier) = bounds.split_last()?;
    if matches!(earlier.first()?, Type::Variable(_)) {
        return Some(DeclarationProblem::BoundAfterTypeVariable);
    }
    match last.class() {
        _ if last.is_error() => None,
        Some(class) if earlier.iter().any(|it| it.is_class(class)) && class.is_interface() => {
            Some(DeclarationProblem::RepeatedInterface)
        }
        Some(class) if class.is_interface() => None,
        _ => Some(DeclarationProblem::InterfaceExpected),
    }
}

pub(super) fn reject_duplicates(
    kind: &'static str,
    all: impl Iterator<Item = Identifier>,
    owner: impl Fn() -> String,
    log: &mut Log,
) {
    let mut sorted: SmallVec<[Identifier; 8]> = all.collect();
    sorted.sort_unstable_by_key(|each| (each.name.index(), each.span.start));
    for &[earlier, each] in sorted.array_windows() {
        if earlier.name == each.name {
            let problem = DeclarationProblem::AlreadyDefined(kind, each.name.to_string(), owner());
            log.error(each, problem);
        }
    }
}

pub(super) fn set_bounds(
    resolver: &mut TypeResolver<'_>,
    variables: &'static [&'static TypeVariable],
    syntax: &[TypeParameter],
) {
    if let Some(excess) = syntax.get(MOST_TYPE_PARAMETERS) {
        let problem = DeclarationProblem::TooManyTypeParameters(MOST_TYPE_PARAMETERS);
        resolver.log.error(excess.name, problem);
        return variables.iter().for_each(|variable| variable.set_bounds(&[Type::ERROR]));
    }
    let scope = resolver.scope;
    let links: SmallVec<[_; 4]> = syntax.iter().map(|each| bounding_place(each, syntax)).collect();
    for (index, (variable, parameter)) in variables.iter().zip(syntax).enumerate() {
        // The earlier variables have their bounds, so members can be selected from them.
        resolver.scope = scope.with_type_parameters(&variables[..index]);
        let mut bounds = TypeList::new();
        for bound in parameter.bounds {
            bounds.push(match resolver.resolve(bound) {
                ty @ (Type::Class(_) | Type::Error(_)) => ty,
                ty @ Type::Variable(_) if bounds.is_empty() => ty,
                other => resolver.unexpected(bound, "class", other),
            });
            if let Some(problem) = bound_problem(&bounds) {
                resolver.log.error(bound, problem);
                bounds.pop();
            }
        }
        if is_bounded_by_itself(index, &links) {
            let problem = DeclarationProblem::CyclicInheritance(variable.name.to_string());
            resolver.log.error(parameter.name, problem);
            bounds = smallvec::smallvec![Type::ERROR];
        } else if bounds.is_empty() {
            bounds.push(resolver.types.object());
        }
        variable.set_bounds(arena::copy(&bounds));
    }
    resolver.scope = scope;
}

/// Which of `all` is the bound of `parameter`.
fn bounding_place(parameter: &TypeParameter, all: &[TypeParameter]) -> Option<usize> {
    match without_annotations(parameter.bounds.first()?).kind {
        TypeRefKind::Simple(name) => all.iter().position(|other| other.name.name == name.name),
        _ => None,
    }
}

/// Only the first of a cycle counts, which also breaks it for the others.
fn is_bounded_by_itself(start: usize, links: &[Option<usize>]) -> bool {
    let mut chain = std::iter::successors(links[start], |&place| links[place]).take(links.len());
    chain.find(|&place| place <= start) == Some(start)
}
