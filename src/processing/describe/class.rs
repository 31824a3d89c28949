//! A class's header, and the order of its members.

use super::annotation::compiled;
use super::{
    AnnotationUse, Declaration, Describer, MethodDescription, Mirror, Shape, Site, Variable,
};
use crate::base::constant::Constant;
use crate::model::declare::SourceClass;
use crate::model::library::{self, TypeAnnotation};
use crate::model::symbols::*;
use clinit_grammar::{Position, Span, arena, ast, names};
use ristretto_classfile::attributes::TargetType;
use std::path::Path;

pub struct ClassDescription {
    pub class: &'static Class,
    pub declaration: Declaration,
    pub type_parameters: Vec<TypeParameter>,
    pub superclass: Mirror,
    pub interfaces: Vec<Mirror>,
    pub permitted: Vec<Mirror>,
    pub file: Option<&'static Path>,
    pub members: Option<Vec<Member>>,
}

pub struct TypeParameter {
    pub declaration: Declaration,
    pub bounds: Vec<Mirror>,
}

pub enum Member {
    Class(&'static Class),
    Component(Variable),
    Field { variable: Variable, constant: Option<Constant>, body: Option<&'static Class> },
    Method(Box<MethodDescription>),
}

/// `strictfp` counts only where it is written.
pub(super) fn without_implied(flags: Flags, written: Option<ast::Modifiers>) -> Flags {
    let is_implied = written.is_some_and(|it| !it.keywords.contains(ast::Keywords::STRICTFP));
    if is_implied { flags - Flags::STRICTFP } else { flags }
}

pub fn class_flags(class: &'static Class) -> Flags {
    let Some(source) = SourceClass::of(class) else { return class.flags() };
    let flags = without_implied(class.flags(), Some(source.syntax.modifiers));
    // javac has yet to look for abstract methods.
    if class.is_enum() { flags - Flags::ABSTRACT } else { flags }
}

/// Puts an annotation from a class file on its part of `ty`, if that is there.
pub(super) fn attach(ty: Option<&mut Mirror>, (annotation, _, path): TypeAnnotation) {
    if let Some(part) = ty.and_then(|ty| ty.part(&path)) {
        part.annotations.push(annotation.into());
    }
}

pub(super) fn compiled_type_parameters(variables: &[&'static TypeVariable]) -> Vec<TypeParameter> {
    let describe = |variable: &&TypeVariable| TypeParameter {
        declaration: Declaration::default(),
        bounds: variable.bounds().iter().copied().map(Mirror::of).collect(),
    };
    variables.iter().map(describe).collect()
}

/// For an annotation on a type parameter or on one of its bounds.
pub(super) fn attach_to_parameter(parameters: &mut [TypeParameter], found: TypeAnnotation) {
    match found.1 {
        TargetType::TypeParameter { type_parameter_index: index, .. } => {
            let parameter = parameters.get_mut(usize::from(index));
            parameter
                .into_iter()
                .for_each(|it| it.declaration.annotations.push(found.0.clone().into()));
        }
        TargetType::TypeParameterBound { type_parameter_index: index, bound_index, .. } => {
            let Some(parameter) = parameters.get_mut(usize::from(index)) else { return };
            // Index 0 is kept for a class.
            let skipped = parameter.bounds[0].class().is_some_and(Class::is_interface);
            let place = usize::from(bound_index).wrapping_sub(skipped.into());
            attach(parameter.bounds.get_mut(place), found);
        }
        _ => {}
    }
}

impl Site<'_> {
    pub(super) fn type_parameters(self, written: &[ast::TypeParameter]) -> Vec<TypeParameter> {
        let describe = |syntax: &ast::TypeParameter| {
            let start = syntax.annotations.first().map_or(syntax.name.span, |first| first.span);
            let targets = Targets::TYPE_PARAMETER | Targets::TYPE_USE;
            let declaration = Declaration {
                location: self.locate(Span::new(start.start, syntax.name.span.end)),
                annotations: self.annotations(syntax.annotations, targets),
                ..Declaration::default()
            };
            let mut bounds = Vec::from_iter(syntax.bounds.iter().map(|bound| self.resolved(bound)));
            if bounds.is_empty() {
                bounds.push(Mirror::of(self.types.object()));
            }
            TypeParameter { declaration, bounds }
        };
        written.iter().map(describe).collect()
    }
}

impl Describer<'_> {
    pub fn class(&self, with_members: bool) -> ClassDescription {
        let (class, supertypes) = (self.class, self.class.supertypes());
        let superclass = supertypes.superclass.filter(|_| !class.is_interface());
        let declared = |class: &&'static Class| Mirror::of(Type::Class(class.declared()));
        let mut described = ClassDescription {
            class,
            declaration: Declaration::default(),
            type_parameters: Vec::new(),
            superclass: superclass.map_or(Shape::None.into(), |ty| Mirror::of(Type::Class(ty))),
            interfaces: supertypes
                .interfaces
                .iter()
                .map(|ty| Mirror::of(Type::Class(ty)))
                .collect(),
            permitted: class.permitted_subclasses().iter().map(declared).collect(),
            file: library::class_file_path(class),
            members: with_members.then(|| self.members()),
        };
        match self.source {
            Some(source) => self.read_header(source, &mut described),
            None => self.read_compiled_header(&mut described),
        }
        described.declaration.annotations = self.annotations();
        described.declaration.is_deprecated = Symbol::Class(class).deprecation().is_some();
        described
    }

    pub(super) fn annotations(&self) -> Vec<AnnotationUse> {
        let Some(source) = self.source else {
            return compiled(Symbol::Class(self.class).annotations());
        };
        let targets = Targets::TYPE | Targets::ANNOTATION_TYPE | Targets::TYPE_USE;
        self.at(source.annotation_scope()).annotations(source.syntax.modifiers.annotations, targets)
    }

    fn read_header(&self, source: &SourceClass, described: &mut ClassDescription) {
        let (syntax, site) = (source.syntax, self.at(source.header_scope));
        described.declaration.location = site.locate(syntax);
        described.declaration.start = Some(syntax.span.start).filter(|_| !syntax.is_implicit);
        described.type_parameters = site.type_parameters(syntax.type_parameters);
        described.file = Some(&site.scope.file.source.path);
        // With an unresolved supertype, the symbol has fewer than are written. With a cycle, none.
        let supertype = |written, is_interface| {
            let mut mirror = site.resolved(written);
            if let Shape::Unresolved { is_interface: kind, .. } = &mut mirror.shape {
                *kind = is_interface;
            }
            let is_accepted = |class| self.class.direct_supertypes().any(|ty| ty.class == class);
            Some(mirror).filter(|mirror| mirror.class().is_none_or(is_accepted))
        };
        if let Some(superclass) = syntax.superclass.and_then(|written| supertype(written, false)) {
            described.superclass = superclass;
        }
        if !syntax.interfaces.is_empty() {
            let interfaces = syntax.interfaces.iter().filter_map(|each| supertype(each, true));
            described.interfaces = interfaces.collect();
        }
    }

    fn read_compiled_header(&self, described: &mut ClassDescription) {
        let symbol = Symbol::Class(self.class);
        described.type_parameters = compiled_type_parameters(self.class.type_parameters());
        for found in self.compiled_type_annotations(symbol) {
            match found.1 {
                TargetType::SuperType { supertype_index: u16::MAX, .. } => {
                    attach(Some(&mut described.superclass), found);
                }
                TargetType::SuperType { supertype_index: index, .. } => {
                    attach(described.interfaces.get_mut(usize::from(index)), found);
                }
                _ => attach_to_parameter(&mut described.type_parameters, found),
            }
        }
    }

    pub(super) fn compiled_type_annotations(&self, symbol: Symbol) -> Vec<TypeAnnotation> {
        if self.world.shows_compiled_type_annotations {
            library::type_annotations_of(symbol)
        } else {
            Vec::new()
        }
    }

    /// In javac's order: components, member classes, then fields and methods.
    fn members(&self) -> Vec<Member> {
        let members = self.class.members();
        let components = members.components.iter().map(|field| self.component(field));
        let classes = self.class.outline().member_classes.iter().map(|member| member.1);
        let fields = members.fields.iter().map(|field| (turn_of_field(field), self.field(field)));
        let mut methods = Vec::from_iter(members.methods.iter().copied().enumerate());
        if let Some(place) = library::place_of_initializer(self.class) {
            let initializer =
                Method::plain(self.class, names::CLINIT, Flags::STATIC, &[], Type::Void);
            methods.insert(place, (methods.len(), arena::alloc(initializer)));
        }
        let methods = methods.into_iter().map(|(index, method)| {
            (turn_of_method(method), Member::Method(Box::new(self.method(index, method))))
        });
        let mut others = Vec::from_iter(fields.chain(methods));
        if self.source.is_some() {
            others.sort_by_key(|member| member.0);
        }
        let first = components.map(Member::Component).chain(classes.map(Member::Class));
        first.chain(others.into_iter().map(|member| member.1)).collect()
    }
}

fn turn_of_field(field: &Field) -> Position {
    let is_component = matches!(field.syntax, FieldSyntax::Component(_));
    field.identifier().filter(|_| !is_component).map_or(0, |name| name.span.start)
}

/// What is implicit comes before what is written. A record has its constructors first, and its
/// implicit methods last.
fn turn_of_method(method: &Method) -> Position {
    match method.syntax {
        _ if method.owner.is_record() && method.is_constructor() => 0,
        Some(syntax) => syntax.name.span.start,
        None if method.owner.is_record() => Position::MAX,
        None => 0,
    }
}
