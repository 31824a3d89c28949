//! Types with their annotations, and with what was written for a name that means nothing.

use super::{AnnotationUse, Site};
use crate::model::lookup::{TypeResolver, without_annotations, without_arguments};
use crate::model::symbols::{Class, Targets, Type, Unresolved, Wildcard};
use clinit_grammar::ast::{self, TypeRef, TypeRefKind, WildcardBound};
use ristretto_classfile::attributes::TargetPath;

#[derive(Clone)]
pub struct Mirror {
    pub shape: Shape,
    pub annotations: Vec<AnnotationUse>,
}

#[derive(Clone)]
pub enum Shape {
    None,
    /// A primitive type, `void`, a type variable or `?`.
    Simple(Type),
    Class {
        class: &'static Class,
        outer: Option<Box<Mirror>>,
        arguments: Vec<Mirror>,
    },
    Unresolved {
        name: String,
        is_interface: bool,
        arguments: Vec<Mirror>,
    },
    Array(Box<Mirror>),
    Extends(Box<Mirror>),
    Super(Box<Mirror>),
}

impl From<Shape> for Mirror {
    fn from(shape: Shape) -> Mirror {
        Mirror { shape, annotations: Vec::new() }
    }
}

fn outer_of(ty: Type) -> Option<Type> {
    let Type::Class(ty) = ty else { return None };
    let outline = ty.class.outline();
    let declared = outline.enclosing_class.filter(|_| outline.has_enclosing_instance);
    ty.outer.or(declared.map(Class::raw)).map(Type::Class)
}

fn unresolved(name: String) -> Shape {
    Shape::Unresolved { name, is_interface: false, arguments: Vec::new() }
}

impl Mirror {
    pub fn of(ty: Type) -> Mirror {
        let boxed = |part: Type| Box::new(Mirror::of(part));
        Mirror::from(match ty {
            Type::Class(class_type) => Shape::Class {
                class: class_type.class,
                outer: outer_of(ty).map(boxed),
                arguments: class_type.arguments.iter().copied().map(Mirror::of).collect(),
            },
            Type::Array(&component) => Shape::Array(boxed(component)),
            Type::Wildcard(&Wildcard::Extends(bound)) => Shape::Extends(boxed(bound)),
            Type::Wildcard(&Wildcard::Super(bound)) => Shape::Super(boxed(bound)),
            Type::Error(Unresolved(name)) => {
                unresolved(name.map_or("<any>", |it| it.as_str()).into())
            }
            _ => Shape::Simple(ty),
        })
    }

    pub fn class(&self) -> Option<&'static Class> {
        if let Shape::Class { class, .. } = self.shape { Some(class) } else { None }
    }

    /// How many instances enclose one of this type.
    fn depth(&self) -> usize {
        if let Shape::Class { outer: Some(outer), .. } = &self.shape {
            outer.depth() + 1
        } else {
            0
        }
    }

    /// The part that a type annotation of a class file is on (JVMS 4.7.20.2).
    pub fn part(&mut self, path: &[TargetPath]) -> Option<&mut Mirror> {
        const INNER: u8 = 1;
        let inner_steps = path.iter().take_while(|step| step.type_path_kind == INNER).count();
        let is_further_out = inner_steps < self.depth();
        let next = path[inner_steps..].split_first();
        if next.is_none() && !is_further_out {
            return Some(self);
        }
        match &mut self.shape {
            Shape::Class { outer: Some(outer), .. } if is_further_out => outer.part(path),
            Shape::Class { arguments, .. } => {
                arguments.get_mut(usize::from(next?.0.type_argument_index))?.part(next?.1)
            }
            Shape::Array(part) | Shape::Extends(part) | Shape::Super(part) => part.part(next?.1),
            _ => None,
        }
    }

    /// The part that the annotations among a declaration's modifiers are on (JLS 9.7.4).
    fn closest(&mut self, syntax: &TypeRef) -> &mut Mirror {
        let inner = match (without_arguments(syntax).kind, &self.shape) {
            (TypeRefKind::Array(inner), Shape::Array(_))
            | (TypeRefKind::Qualified(inner, _), Shape::Class { outer: Some(_), .. }) => inner,
            _ => return self,
        };
        match &mut self.shape {
            Shape::Array(part) | Shape::Class { outer: Some(part), .. } => part.closest(inner),
            _ => unreachable!("the shape was just matched"),
        }
    }
}

fn written_name(syntax: &TypeRef) -> String {
    match without_arguments(syntax).kind {
        TypeRefKind::Qualified(outer, last) => format!("{}.{}", written_name(outer), last.name),
        TypeRefKind::Simple(only) => only.name.to_string(),
        _ => String::new(),
    }
}

impl Site<'_> {
    pub(super) fn resolved(self, syntax: &TypeRef) -> Mirror {
        self.written(syntax, self.resolve(syntax))
    }

    /// The type of a variable, or a method's result.
    pub(super) fn declared(
        self,
        leading: &[ast::Annotation],
        syntax: &TypeRef,
        ty: Type,
    ) -> Mirror {
        let mut mirror = self.written(syntax, ty);
        if ty != Type::Void && !leading.is_empty() {
            let mut on_type = self.annotations(leading, Targets::TYPE_USE);
            on_type.retain(|annotation| annotation.ty.class().is_some());
            mirror.closest(syntax).annotations.extend(on_type);
        }
        mirror
    }

    /// `ty` is what `syntax` means.
    pub(super) fn written(self, syntax: &TypeRef, ty: Type) -> Mirror {
        let boxed = |syntax, ty| Box::new(self.written(syntax, ty));
        Mirror::from(match (syntax.kind, ty) {
            (TypeRefKind::Annotated(written, inner), _) => {
                let annotations = self.annotations(written, Targets::TYPE_USE);
                return Mirror { annotations, ..self.written(inner, ty) };
            }
            (TypeRefKind::Parameterized(name, arguments), _) => {
                return self.parameterized(name, arguments, ty);
            }
            (TypeRefKind::Array(inner), _) => {
                Shape::Array(boxed(inner, ty.component().unwrap_or_else(|| self.resolve(inner))))
            }
            (
                TypeRefKind::Wildcard(WildcardBound::Extends(inner)),
                Type::Wildcard(&Wildcard::Extends(bound)),
            ) => Shape::Extends(boxed(inner, bound)),
            (
                TypeRefKind::Wildcard(WildcardBound::Super(inner)),
                Type::Wildcard(&Wildcard::Super(bound)),
            ) => Shape::Super(boxed(inner, bound)),
            (_, Type::Error(Unresolved(name))) => {
                let whole = name.map(|name| name.to_string()).filter(|it| !it.starts_with('.'));
                unresolved(whole.unwrap_or_else(|| written_name(syntax)))
            }
            (TypeRefKind::Qualified(qualifier, _), _) => return self.qualified(qualifier, ty),
            _ => return Mirror::of(ty),
        })
    }

    fn qualified(self, qualifier: &TypeRef, ty: Type) -> Mirror {
        let mut mirror = Mirror::of(ty);
        if let (Shape::Class { outer, .. }, Some(around)) = (&mut mirror.shape, outer_of(ty))
            && TypeResolver::class_of(self.scope, without_annotations(qualifier)) == around.class()
        {
            *outer = Some(Box::new(self.written(qualifier, around)));
        }
        mirror
    }

    fn parameterized(self, name: &TypeRef, written: &[TypeRef], ty: Type) -> Mirror {
        let mut mirror = self.written(name, ty);
        if let Shape::Class { arguments, .. } | Shape::Unresolved { arguments, .. } =
            &mut mirror.shape
        {
            *arguments = match ty {
                Type::Class(known) => {
                    let pairs = written.iter().zip(known.arguments);
                    pairs.map(|(syntax, &argument)| self.written(syntax, argument)).collect()
                }
                _ => written.iter().map(|syntax| self.resolved(syntax)).collect(),
            };
        }
        mirror
    }
}
