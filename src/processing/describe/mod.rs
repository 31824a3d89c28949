//! Symbols as processors see them. That is more than the compiler keeps: the names of parameters,
//! the annotations on each part of a type, what was written where a name means nothing, and where
//! each piece stands in its source.

mod annotation;
mod class;
mod index;
mod member;
mod mirror;
mod package;
mod world;

pub use annotation::{AnnotationUse, Content, Value};
pub use class::{ClassDescription, Member, TypeParameter, class_flags};
pub use index::Index;
pub use member::{MethodDescription, Variable};
pub use mirror::{Mirror, Shape};
pub use package::{ModuleDescription, PackageDescription};
pub use world::World;

use crate::base::diagnostic::{Log, Phase, Place};
use crate::base::source::SourceFile;
use crate::model::declare::SourceClass;
use crate::model::lookup::{Scope, TypeResolver};
use crate::model::symbols::{Class, Type};
use crate::model::types::Types;
use clinit_grammar::{Position, ast};

pub type Location = (&'static SourceFile, Place);

/// What every kind of element has.
#[derive(Default)]
pub struct Declaration {
    pub location: Option<Location>,
    /// Of the first token, if a doc comment may precede it.
    pub start: Option<Position>,
    pub annotations: Vec<AnnotationUse>,
    pub is_deprecated: bool,
}

/// Describes one class.
pub struct Describer<'a> {
    world: &'a World,
    class: &'static Class,
    source: Option<&'static SourceClass>,
    types: Types,
}

impl<'a> Describer<'a> {
    pub fn new(world: &'a World, class: &'static Class) -> Self {
        Describer { world, class, source: SourceClass::of(class), types: Types::new(world.symbols) }
    }

    fn at(&self, scope: &'static Scope) -> Site<'_> {
        Site { types: &self.types, scope }
    }
}

/// A place in a source, where syntax is read. What is wrong there is reported by others.
#[derive(Clone, Copy)]
struct Site<'a> {
    types: &'a Types,
    scope: &'static Scope,
}

impl Site<'_> {
    fn resolve(self, syntax: &ast::TypeRef) -> Type {
        let log = &mut Log::new(self.scope.file.source, Phase::Declare);
        TypeResolver { types: self.types, scope: self.scope, log }.resolve(syntax)
    }

    fn locate(self, place: impl Into<Place>) -> Option<Location> {
        Some((self.scope.file.source, place.into()))
    }
}
