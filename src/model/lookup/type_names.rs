//! From a type as it is written to the type that it denotes (JLS 6.5.4 and 6.5.5).
//!
//! Bounds are not checked here, since they may not be known yet.

use super::{
    Miss, NameProblem, Scope, TypeName, Viewer, find_member_class, report_miss, suggest_in_scope,
    top_level_class,
};
use crate::base::diagnostic::{Log, Place};
use crate::model::symbols::{
    Class, ClassType, Flags, Package, Symbol, Type, VariableOrigin, Visibility, Wildcard,
};
use crate::model::types::{TypeList, Types};
use clinit_grammar::ast::{Identifier, TypeRef, TypeRefKind, WildcardBound};
use clinit_grammar::{Name, arena};
use std::fmt;

/// What may stand before a dot in a name.
#[derive(Clone, Copy)]
pub enum Qualifier {
    Package(&'static Package),
    Type(Type),
}

impl Qualifier {
    /// Members are selected from the bound of a type variable, unless `scope` is the header in
    /// which that bound may be written.
    pub fn of_type(scope: &'static Scope, mut ty: Type) -> Qualifier {
        while let Type::Variable(variable) = ty {
            let is_in_header = matches!(variable.origin, VariableOrigin::Class(class, _)
                if !scope.enclosing_bodies().any(|body| body.0 == class));
            let is_bounded = match scope.entry {
                super::Entry::TypeParameters(earlier) => earlier.contains(&variable),
                _ => false,
            };
            if is_in_header && !is_bounded || variable.bounds()[0].is_error() {
                break;
            }
            ty = variable.bounds()[0];
        }
        Qualifier::Type(ty)
    }

    /// What a simple name that is no variable stands for.
    pub fn of_name(scope: &'static Scope, name: Name) -> Qualifier {
        match scope.find_type(name) {
            Ok(TypeName::Class(class, _)) => Qualifier::Type(class.erasure()),
            Ok(TypeName::Variable(variable)) => Qualifier::of_type(scope, Type::Variable(variable)),
            Err(_) => Qualifier::Package(scope.file.symbols.package(name)),
        }
    }

    pub fn class(self) -> Option<&'static Class> {
        match self {
            Qualifier::Type(ty) => ty.class(),
            Qualifier::Package(_) => None,
        }
    }

    pub fn package(self) -> Option<&'static Package> {
        match self {
            Qualifier::Package(package) => Some(package),
            Qualifier::Type(_) => None,
        }
    }

    /// A class of this name, without type arguments, or else a subpackage.
    pub fn select(self, viewer: Viewer, name: Name) -> Result<Qualifier, Miss> {
        let class = match self {
            Qualifier::Package(package) => match top_level_class(package, name) {
                Some(class) => viewer.check_class(class)?,
                None => return Ok(Qualifier::Package(package.subpackage(name))),
            },
            Qualifier::Type(Type::Class(outer)) => find_member_class(viewer, outer.class, name)?,
            Qualifier::Type(Type::Variable(_)) => {
                return Err(NameProblem::SelectFromTypeVariable.into());
            }
            Qualifier::Type(Type::Error(_)) => return Err(Miss::Explained),
            Qualifier::Type(_) => return Err(Miss::NotFound),
        };
        Ok(Qualifier::Type(class.erasure()))
    }
}

impl fmt::Display for Qualifier {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Qualifier::Package(package) => write!(out, "package {package}"),
            Qualifier::Type(ty) => {
                write!(out, "{} {ty}", ty.class().map_or("class", |it| Symbol::Class(it).kind()))
            }
        }
    }
}

pub fn without_annotations(mut syntax: &TypeRef) -> &TypeRef {
    while let TypeRefKind::Annotated(_, inner) = syntax.kind {
        syntax = inner;
    }
    syntax
}

/// The name in a class type: `a.B` in `a.B<C>`.
pub fn without_arguments(syntax: &TypeRef) -> &TypeRef {
    match without_annotations(syntax).kind {
        TypeRefKind::Parameterized(name, _) => without_annotations(name),
        _ => without_annotations(syntax),
    }
}

/// Whether a class type or one of its qualifiers is written with type arguments.
fn has_arguments(syntax: &TypeRef) -> bool {
    match without_annotations(syntax).kind {
        TypeRefKind::Qualified(outer, _) => has_arguments(outer),
        kind => matches!(kind, TypeRefKind::Parameterized(..)),
    }
}

pub struct TypeResolver<'a> {
    pub types: &'a Types,
    pub scope: &'static Scope,
    pub log: &'a mut Log,
}

/// A class that was named, with the type of its enclosing instance if that is known.
struct Named {
    class: &'static Class,
    outer: Option<&'static ClassType>,
}

enum Meaning {
    Package(&'static Package),
    Class(Named),
    Other(Type),
}

impl TypeResolver<'_> {
    pub fn resolve(&mut self, syntax: &TypeRef) -> Type {
        match syntax.kind {
            TypeRefKind::Primitive(primitive) => primitive.into(),
            TypeRefKind::Void => Type::Void,
            TypeRefKind::Inferred => self.fail(syntax, NameProblem::UnexpectedType),
            TypeRefKind::Annotated(annotations, inner) => {
                self.find_annotations(annotations);
                self.resolve(inner)
            }
            TypeRefKind::Simple(_) | TypeRefKind::Qualified(..) => {
                let meaning = self.meaning(syntax, false);
                if let (Meaning::Class(named), TypeRefKind::Qualified(outer, _)) =
                    (&meaning, syntax.kind)
                    && has_arguments(outer)
                    && !named.class.type_parameters().is_empty()
                {
                    return self.fail(syntax, NameProblem::MissingTypeArguments);
                }
                self.without_type_arguments(meaning)
            }
            TypeRefKind::Parameterized(name, arguments) => match self.meaning(name, false) {
                Meaning::Class(named) => self.apply(syntax, named, arguments),
                unknown @ (Meaning::Other(Type::Error(_)) | Meaning::Package(_)) => {
                    self.resolve_arguments(arguments);
                    self.without_type_arguments(unknown)
                }
                Meaning::Other(other) => self.unexpected(name, "class", other),
            },
            TypeRefKind::Array(component) => match self.resolve_value_type(component) {
                error @ Type::Error(_) => error,
                component => Type::array_of(component),
            },
            TypeRefKind::Wildcard(WildcardBound::None) => Type::Wildcard(&Wildcard::Unbounded),
            TypeRefKind::Wildcard(WildcardBound::Extends(bound)) => {
                Type::wildcard(Wildcard::Extends(self.resolve_reference(bound)))
            }
            TypeRefKind::Wildcard(WildcardBound::Super(bound)) => {
                Type::wildcard(Wildcard::Super(self.resolve_reference(bound)))
            }
            TypeRefKind::Intersection(parts) | TypeRefKind::Union(parts) => {
                let parts = self.resolve_arguments(parts);
                if parts.contains(&Type::ERROR) { Type::ERROR } else { Type::intersection(parts) }
            }
        }
    }

    /// Reports unknown annotation interfaces as early as javac does. `check` does the rest.
    pub fn find_annotations(&mut self, annotations: &[clinit_grammar::ast::Annotation]) {
        for annotation in annotations {
            self.resolve(annotation.name);
        }
    }

    /// The raw type of the class in `new Name<>(...)`.
    pub fn resolve_before_diamond(&mut self, name: &TypeRef) -> Type {
        match self.meaning(name, false) {
            Meaning::Class(Named { class, outer })
                if class.declared().outer.is_some()
                    && !outer.is_some_and(ClassType::is_parameterized) =>
            {
                self.fail(name, NameProblem::TypeArgumentsOnRawType)
            }
            meaning => self.without_type_arguments(meaning),
        }
    }

    /// Any type but `void`.
    pub fn resolve_value_type(&mut self, syntax: &TypeRef) -> Type {
        match self.resolve(syntax) {
            Type::Void => self.fail(syntax, NameProblem::VoidNotAllowed),
            ty => ty,
        }
    }

    pub fn resolve_reference(&mut self, syntax: &TypeRef) -> Type {
        match self.resolve(syntax) {
            ty if ty.is_primitive() || ty == Type::Void => self.unexpected(syntax, "reference", ty),
            ty => ty,
        }
    }

    pub fn resolve_arguments(&mut self, arguments: &[TypeRef]) -> &'static [Type] {
        let types: TypeList = arguments.iter().map(|it| self.resolve_reference(it)).collect();
        arena::copy(&types)
    }

    pub fn unexpected(&mut self, place: impl Into<Place>, required: &str, found: Type) -> Type {
        let kind = if matches!(found, Type::Variable(_)) { "type parameter " } else { "" };
        self.log
            .error(place, NameProblem::UnexpectedType)
            .detail(format_args!("required: {required}"))
            .detail(format_args!("found:    {kind}{found}"));
        Type::ERROR
    }

    fn fail(&mut self, place: impl Into<Place>, problem: NameProblem) -> Type {
        self.log.error(place, problem);
        Type::ERROR
    }

    fn without_type_arguments(&mut self, meaning: Meaning) -> Type {
        match meaning {
            Meaning::Class(Named { class, outer }) if class.type_parameters().is_empty() => {
                Type::Class(ClassType::new(class, &[], outer))
            }
            Meaning::Class(named) => named.class.erasure(),
            Meaning::Other(ty) => ty,
            Meaning::Package(_) => Type::ERROR,
        }
    }

    fn apply(&mut self, syntax: &TypeRef, named: Named, written: &[TypeRef]) -> Type {
        let (class, arguments) = (named.class, self.resolve_arguments(written));
        let required = class.type_parameters().len();
        if arguments.contains(&Type::ERROR) && required != written.len() {
            return Type::ERROR;
        }
        if required == 0 && !written.is_empty() {
            return self.fail(syntax, NameProblem::NotGeneric(class.erasure()));
        }
        if required != written.len() {
            return self.fail(syntax, NameProblem::TypeArgumentCount(required));
        }
        if class.declared().outer.is_some() && !named.outer.is_some_and(ClassType::is_parameterized)
        {
            return self.fail(syntax, NameProblem::TypeArgumentsOnRawType);
        }
        Type::Class(ClassType::new(class, arguments, named.outer))
    }

    /// The class after `outer.new`, which is a member of the type of `outer` (JLS 15.9.1).
    pub fn resolve_member_of(&mut self, outer: Type, syntax: &TypeRef) -> Type {
        let TypeRefKind::Simple(name) = without_arguments(syntax).kind else {
            return self.resolve(syntax);
        };
        let sites = self.types.sites(outer);
        let site = sites.first().map_or(Type::ERROR, |&site| Type::Class(site));
        let meaning = self.member(Qualifier::Type(site), name, name.into(), false);
        match (meaning, without_annotations(syntax).kind) {
            (Meaning::Class(named), TypeRefKind::Parameterized(_, arguments @ [_, ..])) => {
                self.apply(syntax, named, arguments)
            }
            (meaning, _) => self.without_type_arguments(meaning),
        }
    }

    /// The type of the instance around a new object of the class with this name.
    pub fn outer_type(&mut self, name: &TypeRef) -> Option<&'static ClassType> {
        match self.meaning(name, false) {
            Meaning::Class(named) => named.outer,
            _ => None,
        }
    }

    /// The class that a name denotes. This asks nothing of supertypes but their classes.
    pub fn class_of(scope: &'static Scope, syntax: &TypeRef) -> Option<&'static Class> {
        if let TypeRefKind::Simple(name) = without_arguments(syntax).kind {
            let Ok(TypeName::Class(class, _)) = scope.find_type(name.name) else { return None };
            return Some(class);
        }
        TypeResolver::qualifier_of(scope, syntax)?.class()
    }

    fn qualifier_of(scope: &'static Scope, syntax: &TypeRef) -> Option<Qualifier> {
        match without_arguments(syntax).kind {
            TypeRefKind::Simple(name) => Some(Qualifier::of_name(scope, name.name)),
            TypeRefKind::Qualified(qualifier, name) => {
                TypeResolver::qualifier_of(scope, qualifier)?.select(scope.viewer(), name.name).ok()
            }
            _ => None,
        }
    }

    fn meaning(&mut self, syntax: &TypeRef, may_be_package: bool) -> Meaning {
        let syntax = without_annotations(syntax);
        match syntax.kind {
            TypeRefKind::Simple(name) => match self.scope.find_type(name.name) {
                Ok(found) => {
                    if let TypeName::Class(class, _) = found {
                        self.reject_preview(class, name.into());
                    }
                    self.meaning_of(found)
                }
                Err(Miss::Wrong(_))
                    if may_be_package && self.types.symbols.package(name.name).exists() =>
                {
                    Meaning::Package(self.types.symbols.package(name.name))
                }
                Err(Miss::NotFound) if may_be_package => {
                    Meaning::Package(self.types.symbols.package(name.name))
                }
                Err(Miss::NotFound)
                    if name.name == clinit_grammar::names::VAR
                        && self.types.symbols.release >= 10 =>
                {
                    Meaning::Other(self.fail(name, NameProblem::RestrictedType))
                }
                Err(miss) => {
                    let location = self.scope.enclosing_bodies().next();
                    let location = location.map(|it| Qualifier::Type(Type::Class(it.0.declared())));
                    let error =
                        report_miss(self.log, name.into(), miss, "class", name.name, location);
                    if let Some(error) = error {
                        suggest_in_scope(error, self.scope, "class", name.name);
                    }
                    Meaning::Other(Type::unresolved(name.name))
                }
            },
            TypeRefKind::Qualified(written, name) => {
                let qualifier = match self.meaning(written, true) {
                    Meaning::Package(package) => Qualifier::Package(package),
                    other => Qualifier::of_type(self.scope, self.without_type_arguments(other)),
                };
                let meaning = self.member(qualifier, name, syntax.into(), may_be_package);
                match (&meaning, without_annotations(written).kind) {
                    (Meaning::Class(named), TypeRefKind::Parameterized(..))
                        if named.class.flags().is_static() =>
                    {
                        self.fail(syntax, NameProblem::StaticClassOfParameterizedType);
                    }
                    (Meaning::Class(named), _) => {
                        self.reject_preview(named.class, syntax.into());
                        self.check_visible(qualifier, written.into());
                    }
                    _ => {}
                }
                meaning
            }
            _ => Meaning::Other(self.resolve(syntax)),
        }
    }

    /// The JDK's own modules take part in its previews.
    pub fn reject_preview(&mut self, class: &'static Class, place: Place) {
        let own = self.scope.file.package;
        if class.flags().contains(Flags::PREVIEW) && !is_in_jdk(own) {
            self.fail(place, NameProblem::PreviewApi(class));
        }
    }

    pub fn check_visible(&mut self, qualifier: Qualifier, place: Place) {
        if let Qualifier::Package(package) = qualifier
            && let Visibility::Hidden(reason) = package.visibility_in(self.scope.file.package)
        {
            let error = self.log.error(place, NameProblem::InvisiblePackage(package));
            error.detail(format_args!("({reason})"));
        }
    }

    pub fn type_of_name(&mut self, name: TypeName) -> Type {
        let meaning = self.meaning_of(name);
        self.without_type_arguments(meaning)
    }

    fn meaning_of(&self, name: TypeName) -> Meaning {
        match name {
            TypeName::Variable(variable) => Meaning::Other(Type::Variable(variable)),
            TypeName::Class(class, Some(holder)) => {
                Meaning::Class(self.as_member_of(holder.declared(), class))
            }
            TypeName::Class(class, None) if class.flags().contains(Flags::MISSING) => {
                Meaning::Other(Type::ERROR)
            }
            TypeName::Class(class, None) => {
                // An imported inner class still gets its outer type from a class around this place.
                let holder = class.declared().outer.and_then(|outer| {
                    let mut around = self.scope.class?.enclosing_classes();
                    around.find(|it| super::inherits_from(it, outer.class))
                });
                Meaning::Class(match holder {
                    Some(holder) => self.as_member_of(holder.declared(), class),
                    None => Named { class, outer: None },
                })
            }
        }
    }

    fn as_member_of(&self, holder: &'static ClassType, class: &'static Class) -> Named {
        let owner = class.declared().outer.map(|outer| outer.class);
        Named { class, outer: owner.and_then(|owner| self.types.class_as_super(holder, owner)) }
    }

    fn member(
        &mut self,
        qualifier: Qualifier,
        name: Identifier,
        place: Place,
        may_be_package: bool,
    ) -> Meaning {
        let miss = match (qualifier.select(self.scope.viewer(), name.name), qualifier) {
            (Ok(Qualifier::Type(Type::Class(found))), Qualifier::Type(Type::Class(holder))) => {
                return Meaning::Class(self.as_member_of(holder, found.class));
            }
            (Ok(Qualifier::Type(Type::Class(found))), _) => {
                return Meaning::Class(Named { class: found.class, outer: None });
            }
            (Ok(Qualifier::Package(package)), _) if may_be_package => {
                return Meaning::Package(package);
            }
            (Ok(_), _) => Miss::NotFound,
            (Err(miss), _) => miss,
        };
        report_miss(self.log, place, miss, "class", name.name, Some(qualifier));
        let outer = match qualifier {
            Qualifier::Package(package) => package.name.to_string(),
            Qualifier::Type(ty) => ty.class().map(Class::qualified_name).unwrap_or_default(),
        };
        Meaning::Other(Type::unresolved(Name::new(&format!("{outer}.{}", name.name))))
    }
}

fn is_in_jdk(package: &'static Package) -> bool {
    let module = package.module().as_str();
    module.starts_with("java.") || module.starts_with("jdk.")
}
