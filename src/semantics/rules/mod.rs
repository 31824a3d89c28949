//! The rules for declarations (JLS 7 to 9), their annotations and the types written in them.
//!
//! `check` applies them as it comes to each declaration, since bodies hold declarations too.

mod annotation;
mod annotation_interface;
mod element_value;
mod header;
mod inheritance;
mod intersection;
mod module;
mod overriding;
mod problem;
mod record;
mod release;
mod sealed;
mod written_type;

pub use module::{check_module, missing_modules};
pub use problem::{AnnotationProblem, ClassProblem, RecordFault};
pub use record::explicit_constructor_call;
pub use release::ReleaseProblem;
pub use written_type::argument_out_of_bounds;

use crate::base::diagnostic::{Diagnostic, Log, Place, Problem};
use crate::model::lookup::{Scope, TypeResolver};
use crate::model::symbols::{Annotation, Class, Symbol, Type};
use crate::model::types::Types;
use crate::semantics::lint::{Linter, Lints};
use clinit_grammar::{Position, ast};
use rustc_hash::FxHashMap;

/// The rules that need no expression checked, with the place where they are applied.
pub struct Rules<'a> {
    pub types: &'a Types,
    pub log: &'a mut Log,
    pub lints: &'a mut Lints,
    /// Those that were checked so far, by the start of their syntax.
    pub annotations: &'a mut FxHashMap<Position, Annotation>,
    pub scope: &'static Scope,
    /// The innermost class, field or method.
    pub declaration: Symbol,
}

/// The checker of bodies, as the rules see it. Any type may bear an annotation, and an annotation
/// holds expressions.
pub trait Host: Sized {
    fn rules(&mut self) -> Rules<'_>;

    /// Checks an expression in an assignment context, and tells whether it is free of errors.
    fn is_assignable(&mut self, value: &'static ast::Expr, ty: Type) -> bool;

    fn annotations(&mut self) -> AnnotationRules<'_, Self> {
        AnnotationRules { host: self }
    }

    fn written_types(&mut self) -> TypeRules<'_, Self> {
        TypeRules { host: self }
    }

    fn headers(&mut self) -> HeaderRules<'_, Self> {
        HeaderRules { host: self }
    }
}

pub struct AnnotationRules<'a, H> {
    host: &'a mut H,
}

pub struct TypeRules<'a, H> {
    host: &'a mut H,
}

pub struct HeaderRules<'a, H> {
    host: &'a mut H,
}

impl Rules<'_> {
    fn error(&mut self, place: impl Into<Place>, problem: impl Problem) -> &mut Diagnostic {
        self.log.error(place, problem)
    }

    fn resolver(&mut self) -> TypeResolver<'_> {
        TypeResolver { types: self.types, scope: self.scope, log: self.log }
    }

    #[inline]
    fn lint(&mut self) -> Linter<'_> {
        Linter { types: self.types, log: self.log, lints: self.lints }
    }

    fn release(&self) -> u8 {
        self.types.symbols.release
    }

    pub fn find_annotation(
        &self,
        modifiers: ast::Modifiers,
        class: &'static Class,
    ) -> Option<&'static ast::Annotation> {
        modifiers.annotations.iter().find(|written| {
            self.annotations.get(&written.span.start).is_some_and(|checked| checked.class == class)
        })
    }

    /// Whether all the members of `class` are known. A library may need a class that is on no path.
    #[inline]
    pub fn require_ancestors(&mut self, place: impl Into<Place>, class: &'static Class) -> bool {
        let Some(missing) = class.missing_ancestor() else { return true };
        let (name, binary_name) = (missing.name_in_package(), missing.dotted_binary_name());
        self.error(place, ClassProblem::CannotAccess(name, binary_name));
        false
    }
}
