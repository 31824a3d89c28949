//! Events where a type is written or inferred, or a class or a member is named.

use crate::base::diagnostic::{Lint, Phase, Place};
use crate::model::symbols::{Class, Flags, Symbol, Type, TypeVariable, Wildcard};
use crate::semantics::lint::code::try_resources;
use crate::semantics::lint::text::reserved_words;
use crate::semantics::lint::uses::{
    auxiliaryclass, deprecation, identity, preview, proprietary, rawtypes, restricted,
};
use crate::semantics::lint::{Linter, TypeRole};
use crate::semantics::typed::LocalKind;
use clinit_grammar::Span;
use clinit_grammar::ast::{TypeParameter, TypeRef, Variable};

/// A member that has none of these gives no warning where it is used.
const NOTEWORTHY: Flags = Flags::DEPRECATED
    .union(Flags::NAMES_DEPRECATED)
    .union(Flags::RESTRICTED)
    .union(Flags::REFLECTIVE_PREVIEW);

/// A larger type has too many parts to warn of each.
const LARGEST_INFERRED: u32 = 1000;

impl Linter<'_> {
    /// For a field, a method or a constructor.
    #[inline]
    pub fn on_use(&mut self, place: impl Into<Place>, symbol: Symbol) {
        if symbol.flags().intersects(NOTEWORTHY) {
            self.on_noteworthy_use(place.into(), symbol);
        }
    }

    fn on_noteworthy_use(&mut self, place: Place, symbol: Symbol) {
        deprecation::check_use(self, place, symbol);
        preview::check(self, place, symbol);
        if self.is_on(Lint::Restricted) {
            restricted::check(self, place, symbol);
        }
    }

    #[inline]
    pub fn on_class_name(&mut self, place: impl Into<Place>, class: &'static Class) {
        let place = place.into();
        self.on_use(place, Symbol::Class(class));
        proprietary::check(self, place, class);
        if self.is_on(Lint::AuxiliaryClass) {
            auxiliaryclass::check(self, place, class);
        }
    }

    /// How many warnings were found so far, for `after_signature`.
    pub fn before_signature(&self) -> usize {
        self.lints.found.len()
    }

    /// javac resolves the signatures outside code before it checks any class.
    pub fn after_signature(&mut self, before: usize, class: &'static Class) {
        for warning in &mut self.lints.found[before..] {
            if warning.lint() == Some(Lint::AuxiliaryClass) && !class.is_in_code() {
                warning.as_early_as(Phase::Declare);
            }
        }
    }

    /// `ty` is what `written` was resolved to.
    #[inline]
    pub fn on_type(&mut self, written: &TypeRef, ty: Type, role: TypeRole) {
        if self.is_on(Lint::RawTypes) {
            rawtypes::check(self, written, ty, role);
        }
        if self.is_on(Lint::Identity) && matches!(role, TypeRole::Declared | TypeRole::Tested) {
            identity::check_type(self, written.into(), ty);
        }
    }

    /// For a generic class whose type arguments were left to inference, which found none.
    pub fn on_raw_inference(&mut self, place: impl Into<Place>, ty: Type) {
        if let Type::Class(class) = ty
            && self.is_on(Lint::RawTypes)
        {
            rawtypes::check_class(self, place.into(), class);
        }
    }

    /// In a cast, or as the bounds of a type parameter.
    pub fn on_intersection(&mut self, place: Place, parts: &[Type]) {
        if self.is_on(Lint::Try) {
            try_resources::check_intersection(self, place, parts);
        }
    }

    pub(super) fn on_type_parameters(&mut self, written: &[TypeParameter], all: &[&TypeVariable]) {
        for (parameter, variable) in written.iter().zip(all) {
            reserved_words::check_declared_type(self, parameter.name);
            for (written, &bound) in parameter.bounds.iter().zip(variable.bounds()) {
                self.on_type(written, bound, TypeRole::Bound);
                if self.is_on(Lint::Identity) {
                    identity::check_type(self, parameter.name.into(), bound);
                }
            }
        }
    }

    /// For a variable with `var` and an initializer.
    pub fn on_type_of_initializer(&mut self, variable: &Variable, ty: Type) {
        if self.is_on(Lint::Identity) {
            identity::check_type(self, place_of_type(variable), ty);
        }
    }

    /// javac writes out the type of a lambda's parameter and of a loop's `var`, and checks that.
    pub(super) fn on_inferred_type(&mut self, variable: &Variable, ty: Type, kind: LocalKind) {
        if ty.size() <= LARGEST_INFERRED {
            self.on_parts(place_of_type(variable), ty, kind == LocalKind::Variable);
            self.on_type_of_initializer(variable, ty);
        }
    }

    fn on_parts(&mut self, place: Place, ty: Type, checks_raw: bool) {
        match ty {
            Type::Array(part) | Type::Wildcard(Wildcard::Extends(part) | Wildcard::Super(part)) => {
                self.on_parts(place, *part, checks_raw);
            }
            Type::Class(named) => {
                for class in named.class.enclosing_classes().filter(|class| !class.is_in_code()) {
                    self.on_class_name(place, class);
                }
                if checks_raw && self.is_on(Lint::RawTypes) {
                    rawtypes::check_class(self, place, named);
                }
                for &argument in named.arguments {
                    self.on_parts(place, argument, checks_raw);
                }
            }
            _ => {}
        }
    }
}

fn place_of_type(variable: &Variable) -> Place {
    Span::new(variable.span.start, variable.name.span.end).into()
}
