//! Choosing among the methods or constructors of one name (JLS 15.12.2).

use crate::base::diagnostic::Place;
use crate::model::lookup::Viewer;
use crate::model::symbols::{ClassType, Method, Symbol, Type, TypeVariable};
use crate::model::types::{Context, Signature, Substitution};
use crate::semantics::check::Checker;
use crate::semantics::check::expression::{Mismatch, Poly};
use crate::semantics::check::problem::Reason;
use clinit_grammar::{Name, arena};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Phase {
    Strict,
    Loose,
    VariableArity,
}

impl Phase {
    pub fn context(self) -> Context {
        if self == Phase::Strict { Context::Strict } else { Context::Loose }
    }

    /// The type that the argument at `index` must have.
    pub fn parameter(self, parameters: &[Type], index: usize) -> Type {
        match parameters {
            [fixed @ .., last] if self == Phase::VariableArity && index >= fixed.len() => {
                last.component().unwrap_or(Type::ERROR)
            }
            _ => parameters.get(index).copied().unwrap_or(Type::ERROR),
        }
    }

    pub fn allows_count(self, method: &Method, count: usize) -> bool {
        match self {
            Phase::VariableArity => method.is_varargs() && count + 1 >= method.parameters.len(),
            _ => count == method.parameters.len(),
        }
    }
}

/// All that is known of a call besides its arguments.
#[derive(Clone, Copy)]
pub struct Search {
    pub candidates: &'static [&'static Method],
    /// The type searched, or the type that a constructor creates.
    pub site: Type,
    pub viewer: Viewer,
    pub type_arguments: &'static [Type],
    /// The class's type arguments are inferred too. `site` then has only its outer type.
    pub is_diamond: bool,
    pub place: Place,
}

/// A method's types for one call, in terms of fresh inference variables.
#[derive(Clone, Copy)]
pub struct Instance {
    pub signature: Signature,
    pub inferred: &'static [&'static TypeVariable],
    pub variables: &'static [Type],
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub method: &'static Method,
    pub phase: Phase,
    pub is_unchecked: bool,
    /// What several inherited abstract methods all allow to be thrown.
    pub throws: Option<&'static [Type]>,
}

pub enum Failure {
    NotFound,
    Inapplicable,
    Inaccessible(&'static Method),
    Ambiguous(&'static Method, &'static Method),
}

impl Checker {
    /// `signature` is as much of the method's own as the caller needs.
    pub(super) fn instantiate(
        &self,
        search: &Search,
        method: &'static Method,
        mut signature: Signature,
    ) -> Result<Instance, Reason> {
        let types = &self.types;
        let mut inferred = method.type_parameters;
        let mut owner = None;
        if let (true, Type::Class(site)) = (search.is_diamond, search.site) {
            inferred = arena::copy(&[site.class.type_parameters(), inferred].concat());
            signature.result = Type::Class(site.class.declared());
            owner = site.outer;
        } else if !method.flags.is_static() {
            owner = types.owner_type(search.site, method.owner);
            if owner.is_some_and(|owner| !owner.is_parameterized()) {
                (signature, inferred, owner) = (signature.erasure(), &[], None);
            }
        }
        let explicit = search.type_arguments;
        let mut substitution = Substitution { class: owner, from: inferred, to: explicit };
        let mut variables: &[Type] = &[];
        if explicit.is_empty() && !inferred.is_empty() {
            variables = types.new_variables(inferred, owner);
            substitution.to = variables;
        } else if !inferred.is_empty() {
            self.check_type_arguments(inferred, substitution)?;
        }
        signature = signature.substitute(substitution);
        if method.is_constructor() && !search.is_diamond {
            signature.result = search.site;
        }
        Ok(Instance { signature, inferred, variables })
    }

    fn check_type_arguments(
        &self,
        parameters: &[&TypeVariable],
        substitution: Substitution<'_>,
    ) -> Result<(), Reason> {
        if parameters.len() != substitution.to.len() {
            return Err(Reason::TypeArgumentCount(parameters.len()));
        }
        for (parameter, &argument) in parameters.iter().zip(substitution.to) {
            let fits = |&bound: &Type| {
                self.types.is_subtype_unchecked(argument, substitution.apply(bound))
            };
            if !parameter.bounds().iter().all(fits) {
                return Err(Reason::ExplicitArgumentOutOfBounds(argument));
            }
        }
        Ok(())
    }

    /// On success, whether an unchecked conversion was needed. A failure has the argument's index.
    pub(super) fn applicability(
        &mut self,
        search: &Search,
        method: &'static Method,
        arguments: &[Poly],
        phase: Phase,
    ) -> Result<bool, (Option<usize>, Mismatch)> {
        let (snapshot, was_unchecked) =
            (self.types.snapshot(), self.types.replace_unchecked(false));
        let result = self.instantiate(search, method, Signature::of_parameters(method));
        let result = result.map_err(|reason| (None, Mismatch::new(search.place, reason)));
        let result = result.and_then(|instance| {
            // An explicit type argument that is within its bounds only as a raw type counts too.
            if !instance.variables.is_empty() {
                self.types.replace_unchecked(false);
            }
            arguments.iter().enumerate().try_for_each(|(index, argument)| {
                let parameter = phase.parameter(instance.signature.parameters, index);
                self.compatibility(argument, parameter, phase.context())
                    .map_err(|it| (Some(index), it))
            })?;
            // A method reference is tried with types that the call around it has yet to infer.
            let types = &self.types;
            let is_open = |argument: &Poly| match argument {
                Poly::Standalone(expr) => !types.is_proper(expr.ty),
                _ => false,
            };
            let is_solvable = || arguments.iter().any(is_open) || types.can_resolve_since(snapshot);
            types.take_conflict();
            if types.watch_unchecked(is_solvable).0 {
                return Ok(());
            }
            Err((None, Mismatch::new(search.place, self.resolution_failure(instance.inferred))))
        });
        self.types.roll_back(snapshot);
        let is_unchecked = self.types.replace_unchecked(was_unchecked);
        result.map(|()| is_unchecked)
    }

    /// Settles most candidates by their parameters that have no type arguments or variables.
    /// `None` if that does not suffice.
    fn is_plainly_applicable(
        &self,
        method: &Method,
        arguments: &[Poly],
        phase: Phase,
    ) -> Option<bool> {
        let mut is_settled = method.type_parameters.is_empty();
        for (index, argument) in arguments.iter().enumerate() {
            let parameter = phase.parameter(method.parameters, index);
            match argument {
                Poly::Standalone(expr) if is_plain(parameter) && !expr.ty.has_inference() => {
                    let ty = self.types.without_capture(expr.ty);
                    if !self.types.is_convertible(ty, parameter, phase.context()) {
                        return Some(false);
                    }
                }
                _ if self.is_of_unrelated_class(argument, parameter) => return Some(false),
                _ => is_settled = false,
            }
        }
        is_settled.then_some(true)
    }

    /// Then no type arguments can make `argument` fit.
    fn is_of_unrelated_class(&self, argument: &Poly, parameter: Type) -> bool {
        let ty = match argument {
            Poly::Standalone(expr) => expr.ty,
            Poly::Call(call) => call.applied.result,
            _ => return false,
        };
        matches!((ty, parameter), (Type::Class(ty), Type::Class(wanted))
            if !self.types.is_object(parameter) && !ty.class.is_subclass_of(wanted.class))
    }

    pub(super) fn can_call(&self, search: &Search, method: &'static Method) -> bool {
        // The `clone` of an array is public.
        search.site.component().is_some() && method.name == clinit_grammar::names::CLONE
            || search.viewer.can_access(&self.types, search.site, Symbol::Method(method))
    }

    /// Leaves no trace: no bound, no error.
    pub(super) fn choose(
        &mut self,
        search: &Search,
        arguments: &[Poly],
    ) -> Result<Choice, Failure> {
        let mut failure =
            if search.candidates.is_empty() { Failure::NotFound } else { Failure::Inapplicable };
        for phase in [Phase::Strict, Phase::Loose, Phase::VariableArity] {
            let mut applicable: SmallVec<[Choice; 4]> = SmallVec::new();
            for &method in
                search.candidates.iter().filter(|it| phase.allows_count(it, arguments.len()))
            {
                let outcome = match self.is_plainly_applicable(method, arguments, phase) {
                    Some(false) => continue,
                    Some(true) if !search.is_diamond => Ok(false),
                    _ => self.applicability(search, method, arguments, phase),
                };
                let element = phase.parameter(method.parameters, method.parameters.len());
                match outcome {
                    // The array for the arguments could not be created. For a type variable,
                    // inference decides.
                    Ok(_)
                        if phase == Phase::VariableArity
                            && search.candidates.len() == 1
                            && !search.viewer.can_access_type(element) => {}
                    Ok(is_unchecked) if self.can_call(search, method) => {
                        applicable.push(Choice { method, phase, is_unchecked, throws: None });
                    }
                    Ok(_)
                        if search.candidates.len() == 1
                            || !search.viewer.can_access_type(search.site) =>
                    {
                        failure = Failure::Inaccessible(method)
                    }
                    _ => {}
                }
            }
            match applicable[..] {
                [] => {}
                [only] => return Ok(only),
                _ => return self.most_specific(search, &applicable, arguments),
            }
        }
        Err(failure)
    }

    /// The method that a call without arguments would choose, and what that call throws.
    pub fn method_without_parameters(
        &mut self,
        site: Type,
        name: Name,
    ) -> Option<(&'static Method, &'static [Type])> {
        let (candidates, viewer) = (self.methods_of(site, name), self.env.scope.viewer());
        let place = Place::default();
        let search =
            Search { candidates, site, viewer, type_arguments: &[], is_diamond: false, place };
        let choice = match self.choose(&search, &[]) {
            Ok(choice) => choice,
            Err(Failure::Inaccessible(method)) => {
                Choice { method, phase: Phase::Strict, is_unchecked: false, throws: None }
            }
            Err(_) => return None,
        };
        Some((
            choice.method,
            choice.throws.unwrap_or_else(|| self.types.method_type(site, choice.method).throws),
        ))
    }

    pub(super) fn constructor_search(&self, ty: &'static ClassType, place: Place) -> Search {
        Search {
            candidates: ty.class.members().methods_named(clinit_grammar::names::INIT),
            site: Type::Class(ty),
            viewer: self.env.scope.viewer(),
            type_arguments: &[],
            is_diamond: false,
            place,
        }
    }
}

fn is_plain(ty: Type) -> bool {
    match ty {
        Type::Class(ty) => !ty.is_parameterized(),
        Type::Array(component) => is_plain(*component),
        _ => ty.is_primitive(),
    }
}
