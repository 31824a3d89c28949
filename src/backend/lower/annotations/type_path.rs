//! Type annotations, each with the path to the part of the type that it is on (JVMS 4.7.20).

use super::{annotations, applicable};
use crate::backend::ir::TypeAnnotation;
use crate::model::declare::read_annotations;
use crate::model::lookup::Scope;
use crate::model::symbols::{Class, Targets, Type, Wildcard};
use crate::semantics::typed::Tables;
use clinit_grammar::ast::{self, TypeRef, TypeRefKind, WildcardBound};
use ristretto_classfile::attributes::{TargetPath, TargetType};

/// The values of `target_type`.
pub mod target {
    pub const CLASS_TYPE_PARAMETER: u8 = 0x00;
    pub const METHOD_TYPE_PARAMETER: u8 = 0x01;
    pub const SUPERTYPE: u8 = 0x10;
    pub const CLASS_BOUND: u8 = 0x11;
    pub const METHOD_BOUND: u8 = 0x12;
    pub const FIELD: u8 = 0x13;
    pub const RESULT: u8 = 0x14;
    pub const RECEIVER: u8 = 0x15;
    pub const PARAMETER: u8 = 0x16;
    pub const THROWS: u8 = 0x17;
    pub const LOCAL_VARIABLE: u8 = 0x40;
    pub const RESOURCE: u8 = 0x41;
    pub const CATCH_PARAMETER: u8 = 0x42;
    pub const INSTANCE_OF: u8 = 0x43;
    pub const NEW: u8 = 0x44;
    pub const CONSTRUCTOR_REFERENCE: u8 = 0x45;
    pub const METHOD_REFERENCE: u8 = 0x46;
    pub const CAST: u8 = 0x47;
    pub const CONSTRUCTOR_TYPE_ARGUMENT: u8 = 0x48;
    pub const METHOD_TYPE_ARGUMENT: u8 = 0x49;
    pub const CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT: u8 = 0x4a;
    pub const METHOD_REFERENCE_TYPE_ARGUMENT: u8 = 0x4b;
}

/// The values of `type_path_kind`.
#[derive(Clone, Copy)]
pub enum Step {
    Array,
    Inner,
    Bound,
    Argument,
}

pub type Written = ast::List<ast::Annotation>;

/// Gathers the annotations for one attribute.
pub struct Collector<'a> {
    pub tables: &'a Tables,
    /// That of a method's header, which may be in another class than those of `tables`.
    pub header: Option<&'static Scope>,
    target: TargetType,
    path: Vec<TargetPath>,
    pub found: Vec<TypeAnnotation>,
}

/// How many instances enclose one of this type.
pub fn depth(ty: Type) -> usize {
    std::iter::successors(outer_of(ty), |&outer| outer_of(outer)).count()
}

pub fn outer_of(ty: Type) -> Option<Type> {
    let Type::Class(ty) = ty else { return None };
    let outline = ty.class.outline();
    let declared = outline.enclosing_class.filter(|_| outline.has_enclosing_instance);
    ty.outer.or(declared.map(Class::raw)).map(Type::Class)
}

pub fn empty(target_type: u8) -> TargetType {
    TargetType::Empty { target_type }
}

impl<'a> Collector<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let target = empty(target::FIELD);
        Collector { tables, header: None, target, path: Vec::new(), found: Vec::new() }
    }

    pub fn at(&mut self, target: TargetType) -> &mut Self {
        self.target = target;
        self
    }

    pub fn below(
        &mut self,
        step: Step,
        count: usize,
        index: usize,
        collect: impl FnOnce(&mut Self),
    ) {
        let length = self.path.len();
        let step = TargetPath { type_path_kind: step as u8, type_argument_index: index as u8 };
        self.path.extend(std::iter::repeat_n(step, count));
        collect(self);
        self.path.truncate(length);
    }

    pub fn add(&mut self, written: Written, targets: Targets) {
        let all = match self.header {
            Some(scope) => applicable(&read_annotations(scope, written), Some(targets)),
            None => annotations(self.tables, written, Some(targets)),
        };
        for annotation in all {
            let (target, path) = (self.target.clone(), self.path.clone());
            self.found.push(TypeAnnotation {
                annotation,
                target,
                path,
                position: written[0].span.start,
                declarator: None,
            });
        }
    }

    pub fn on(&mut self, written: Written, ty: Type) {
        self.below(Step::Inner, depth(ty), 0, |this| this.add(written, Targets::TYPE_USE));
    }

    /// Those within a written type.
    pub fn within(&mut self, syntax: &TypeRef, ty: Type) {
        match (syntax.kind, ty) {
            (TypeRefKind::Annotated(written, inner), _) => {
                self.on(written, ty);
                self.within(inner, ty);
            }
            (TypeRefKind::Array(inner), Type::Array(component)) => {
                self.below(Step::Array, 1, 0, |this| this.within(inner, *component));
            }
            (
                TypeRefKind::Wildcard(WildcardBound::Extends(inner) | WildcardBound::Super(inner)),
                Type::Wildcard(Wildcard::Extends(bound) | Wildcard::Super(bound)),
            ) => self.below(Step::Bound, 1, 0, |this| this.within(inner, *bound)),
            (TypeRefKind::Qualified(qualifier, _), _) => {
                outer_of(ty).into_iter().for_each(|outer| self.within(qualifier, outer));
            }
            (TypeRefKind::Parameterized(name, written), Type::Class(class)) => {
                self.within(name, ty);
                self.below(Step::Inner, depth(ty), 0, |this| {
                    for (index, (syntax, &argument)) in
                        written.iter().zip(class.arguments).enumerate()
                    {
                        this.below(Step::Argument, 1, index, |this| this.within(syntax, argument));
                    }
                });
            }
            _ => {}
        }
    }

    /// Those among the modifiers of a declaration, which go to the closest type (JLS 9.7.4).
    pub fn before(&mut self, written: Written, syntax: &TypeRef, ty: Type) {
        match (syntax.kind, ty, outer_of(ty)) {
            (TypeRefKind::Void | TypeRefKind::Inferred, ..) => {}
            (TypeRefKind::Annotated(_, inner) | TypeRefKind::Parameterized(inner, _), ..) => {
                self.before(written, inner, ty);
            }
            (TypeRefKind::Array(inner), Type::Array(component), _) => {
                self.below(Step::Array, 1, 0, |this| this.before(written, inner, *component));
            }
            (TypeRefKind::Qualified(qualifier, _), _, Some(outer)) => {
                self.before(written, qualifier, outer)
            }
            _ => self.on(written, ty),
        }
    }
}
