//! A class that is declared in source.

use super::dependence::Depth;
use super::hierarchy::{reject_duplicates, set_bounds};
use super::modifiers::class_flags;
use super::{DeclarationProblem, SharedLog, read_annotations};
use crate::base::constant::Constant;
use crate::base::diagnostic::{Log, Phase};
use crate::model::constant_folding::field_value;
use crate::model::lookup::{Entry, Scope, TypeResolver};
use crate::model::symbols::*;
use crate::model::types::Types;
use clinit_grammar::ast::{self, ClassDeclaration, ClassKind, Keywords, Member, TypeParameter};
use clinit_grammar::{Name, Span, arena};
use std::any::Any;
use std::sync::OnceLock;

/// Where a class is declared.
#[derive(Clone, Copy)]
pub struct Placement {
    pub nesting: Nesting,
    /// The scope around the declaration.
    pub scope: &'static Scope,
    pub log: &'static SharedLog,
    /// For a local or anonymous class: there is no `this` where it is declared.
    pub is_in_static_context: bool,
    /// That is only because `this(...)` or `super(...)` has yet to return (JLS 8.8.7).
    pub is_in_early_context: bool,
    /// The class or interface that an anonymous class extends.
    pub base: Option<&'static ClassType>,
}

impl Placement {
    pub fn new(nesting: Nesting, scope: &'static Scope, log: &'static SharedLog) -> Placement {
        let (is_in_static_context, is_in_early_context) = (false, false);
        Placement { nesting, scope, log, is_in_static_context, is_in_early_context, base: None }
    }
}

pub struct SourceClass {
    pub class: &'static Class,
    pub syntax: &'static ClassDeclaration,
    pub placement: Placement,
    pub header_scope: &'static Scope,
    pub body_scope: &'static Scope,
    /// The checker supplies it, before the members are asked for.
    pub anonymous_constructor: OnceLock<&'static Method>,
    pub(super) superclasses: OnceLock<&'static [&'static Class]>,
    pub(super) depth: OnceLock<Depth>,
    outline: Outline,
}

impl SourceClass {
    pub fn of(class: &'static Class) -> Option<&'static SourceClass> {
        let definition: &'static dyn Any = class.definition()?;
        definition.downcast_ref()
    }

    /// Defines `class` and its member classes. False if it is already defined.
    pub fn define(
        class: &'static Class,
        syntax: &'static ClassDeclaration,
        placement: Placement,
        log: &mut Log,
    ) -> bool {
        let (nesting, owner) = (placement.nesting, placement.scope.class);
        let mut flags = class_flags(syntax, nesting, owner, class.package.symbols.release, log);
        if placement.base.is_some_and(|base| base.class.is_enum()) {
            flags |= Flags::ENUM | Flags::FINAL;
        }
        flags |= owner.map_or(Flags::empty(), |owner| owner.flags() & Flags::STRICTFP);
        let is_inner = owner.is_some() && !flags.is_static() && !placement.is_in_static_context;
        let origin = |index| VariableOrigin::Class(class, index);
        let members = member_classes(class, syntax, log);
        let outline = Outline {
            flags,
            simple_name: syntax.name.name,
            nesting,
            enclosing_class: owner,
            has_enclosing_instance: is_inner,
            type_parameters: type_variables(syntax.type_parameters, origin),
            member_classes: arena::collect(members.iter().map(|it| (it.0.name.name, it.1))),
        };
        let source = arena::alloc(SourceClass {
            class,
            syntax,
            placement,
            header_scope: placement.scope.with(Entry::Header(class)),
            body_scope: placement.scope.with(Entry::Body(class)),
            anonymous_constructor: OnceLock::new(),
            superclasses: OnceLock::new(),
            depth: OnceLock::new(),
            outline,
        });
        if !class.define(source) {
            return false;
        }
        source.check_name_is_new(log);
        for (declaration, member) in members {
            let inside = Placement::new(Nesting::Member, source.body_scope, placement.log);
            if !SourceClass::define(member, declaration, inside, log) {
                log.error(declaration, DeclarationProblem::DuplicateClass(member.qualified_name()));
            }
        }
        true
    }

    /// JLS 8.1
    fn check_name_is_new(&self, log: &mut Log) {
        let name = self.outline.simple_name;
        let mut around = self.class.enclosing_classes().skip(1);
        if self.outline.nesting != Nesting::Anonymous
            && let Some(other) = around.find(|it| it.outline().simple_name == name)
        {
            let owner = match other.outline().enclosing_class {
                Some(owner) => describe(owner),
                None => format!("package {}", other.package),
            };
            let kind = Symbol::Class(other).kind();
            let problem = DeclarationProblem::AlreadyDefined(kind, name.to_string(), owner);
            log.error(self.syntax, problem);
        }
    }

    /// That of the annotations on the class. For a member class it is no static context.
    pub fn annotation_scope(&self) -> &'static Scope {
        if self.placement.nesting == Nesting::Member {
            self.placement.scope
        } else {
            self.header_scope
        }
    }

    /// The modifiers and the whole text of this class, or of a member that is written in it.
    pub fn declaration_of(&self, symbol: Symbol) -> Option<(ast::Modifiers, Span)> {
        match symbol {
            Symbol::Class(_) => Some((self.syntax.modifiers, self.syntax.span)),
            Symbol::Method(method) => method.syntax.map(|syntax| (syntax.modifiers, syntax.span)),
            Symbol::Field(field) => match field.syntax {
                FieldSyntax::Variable(syntax) | FieldSyntax::Component(syntax) => {
                    Some((syntax.modifiers, syntax.span))
                }
                FieldSyntax::EnumConstant(syntax) => Some((syntax.modifiers, syntax.span)),
                FieldSyntax::None => None,
            },
        }
    }

    pub fn permits_scope(&self) -> &'static Scope {
        self.header_scope.with(Entry::Permits(self.class))
    }

    /// Runs `work` with a resolver whose errors are kept for the report.
    pub(super) fn resolving<T>(
        &self,
        scope: &'static Scope,
        work: impl FnOnce(&mut TypeResolver<'_>) -> T,
    ) -> T {
        let types = Types::new(scope.file.symbols);
        let mut log = Log::new(scope.file.source, Phase::Declare);
        let result =
            arena::lasting(|| work(&mut TypeResolver { types: &types, scope, log: &mut log }));
        self.placement.log.append(log);
        result
    }
}

/// "class Name", as javac says where something is defined.
pub fn describe(class: &'static Class) -> String {
    format!("{} {class}", Symbol::Class(class).kind())
}

pub(super) fn type_variables(
    parameters: &[TypeParameter],
    origin: impl Fn(u32) -> VariableOrigin,
) -> &'static [&'static TypeVariable] {
    let each = parameters.iter().enumerate();
    arena::collect(each.map(|(index, it)| TypeVariable::new(it.name.name, origin(index as u32))))
}

fn member_classes(
    class: &'static Class,
    syntax: &ClassDeclaration,
    log: &mut Log,
) -> Vec<(&'static ClassDeclaration, &'static Class)> {
    let is_listed = class.binary_name() != clinit_grammar::names::EMPTY;
    let mut members: Vec<(&'static ClassDeclaration, &'static Class)> = Vec::new();
    for member in syntax.members {
        let Member::Class(declaration) = *member else { continue };
        let name = declaration.name.name;
        if let Some(first) = members.iter().find(|other| other.0.name.name == name) {
            let owner = format!("{} {}", keyword(syntax), syntax.name.name);
            let is_inner = first.0.kind == ClassKind::Class
                && !first.0.modifiers.keywords.contains(Keywords::STATIC)
                && !matches!(syntax.kind, ClassKind::Interface | ClassKind::Annotation);
            let nested =
                if is_inner { format!("{}.{name}", syntax.name.name) } else { name.to_string() };
            let problem = DeclarationProblem::AlreadyDefined(keyword(first.0), nested, owner);
            log.error(declaration, problem);
        } else if is_listed {
            let flat = Name::new(&format!("{}${name}", class.name_in_package()));
            members.push((declaration, class.package.class(flat)));
        } else {
            members.push((declaration, Class::unlisted(class.package)));
        }
    }
    members
}

fn keyword(syntax: &ClassDeclaration) -> &'static str {
    match syntax.kind {
        ClassKind::Class => "class",
        ClassKind::Interface => "interface",
        ClassKind::Enum => "enum",
        ClassKind::Record => "record",
        ClassKind::Annotation => "@interface",
    }
}

impl Definition for SourceClass {
    fn outline(&'static self, _: &'static Class) -> Outline {
        self.outline
    }

    fn complete_bounds(&'static self, _: &'static Class) {
        let (variables, syntax) = (self.outline.type_parameters, self.syntax.type_parameters);
        self.resolving(self.header_scope, |resolver| {
            let names = syntax.iter().map(|parameter| parameter.name);
            reject_duplicates("type variable", names, || describe(self.class), resolver.log);
            set_bounds(resolver, variables, syntax);
        });
    }

    fn direct_superclasses(&'static self) -> Option<&'static [&'static Class]> {
        Some(self.find_superclasses())
    }

    fn supertypes(&'static self, _: &'static Class) -> Option<Supertypes> {
        self.resolve_supertypes()
    }

    fn permitted_subclasses(&'static self, _: &'static Class) -> &'static [&'static Class] {
        self.resolve_permitted()
    }

    fn members(&'static self, _: &'static Class) -> Members {
        self.resolving(self.body_scope, |resolver| self.declare_members(resolver))
    }

    fn annotations(&'static self, symbol: Symbol) -> Vec<Annotation> {
        let (modifiers, _) = self.declaration_of(symbol).unwrap_or_default();
        read_annotations(self.scope_of(symbol), modifiers.annotations)
    }

    fn parameter_annotations(&'static self, method: &'static Method) -> Vec<Vec<Annotation>> {
        let parameters = method.syntax.iter().flat_map(|syntax| syntax.parameters);
        let scope = self.scope_of(Symbol::Method(method));
        parameters.map(|each| read_annotations(scope, each.modifiers.annotations)).collect()
    }

    fn default_value(&'static self, element: &'static Method) -> Option<ElementValue> {
        self.read_default_value(element)
    }

    fn constant(&'static self, field: &'static Field) -> Option<Constant> {
        field_value(self.body_scope, field)
    }
}

/// The class whose type encloses that of an inner class. One that is declared before `super(...)`
/// has such a type, although it has no such instance.
pub fn enclosing_type_of(class: &'static Class) -> Option<&'static Class> {
    let outline = class.outline();
    let is_early =
        || SourceClass::of(class).is_some_and(|source| source.placement.is_in_early_context);
    outline
        .enclosing_class
        .filter(|_| outline.has_enclosing_instance || !outline.flags.is_static() && is_early())
}
