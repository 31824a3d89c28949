//! `exports`: a class in the API of a module that the module's users cannot reach.

use super::is_api;
use crate::base::diagnostic::{Lint, problems};
use crate::model::declare::SourceClass;
use crate::model::library::Exposure;
use crate::model::lookup::{Scope, TypeResolver};
use crate::model::symbols::{Access, Class, FieldSyntax, Method, Symbol};
use crate::semantics::lint::Linter;
use clinit_grammar::ast::{
    Annotation, ElementValue, ExprKind, MethodKind, TypeParameter, TypeRef, TypeRefKind, Variable,
    WildcardBound,
};
use clinit_grammar::{Name, names};

problems! {
    enum Concern {
        NotAccessible(kind: &'static str, class: &'static Class, module: Name) =>
            "{kind} {class} in module {module} is not accessible to clients that require this module"
            caption "not public"
            note "users of this API cannot name it"
            help "make it public, or take it out of the API",
        NotExported(kind: &'static str, class: &'static Class, module: Name) =>
            "{kind} {class} in module {module} is not exported"
            caption "in a package that is not exported"
            note "users of this API cannot name it"
            help "export its package, or take it out of the API",
        ExportedToFriends(kind: &'static str, class: &'static Class, module: Name) =>
            "{kind} {class} in module {module} may not be visible to all clients that require this module"
            caption "in a package that is exported only to some modules"
            note "other users of this API cannot name it"
            help "export its package to all, or take it out of the API",
        NotTransitive(kind: &'static str, class: &'static Class, module: Name) =>
            "{kind} {class} in module {module} is not indirectly exported using 'requires transitive'"
            caption "from {module}"
            note "users of this API must require that module themselves"
            help "write `requires transitive {module};`",
    }
}

struct Api<'a, 'b> {
    linter: &'a mut Linter<'b>,
    scope: &'static Scope,
}

pub fn check(linter: &mut Linter, source: &SourceClass) {
    let (class, syntax) = (source.class, source.syntax);
    if class.package.module() == names::EMPTY
        || !is_api(class)
        || linter.library().exposure(class.package) != Exposure::Exported
    {
        return;
    }
    let mut api = Api { linter, scope: source.header_scope };
    api.annotations(syntax.modifiers.annotations);
    api.bounds(syntax.type_parameters);
    for supertype in syntax.superclass.into_iter().chain(syntax.interfaces) {
        api.ty(supertype, true);
    }
    let members = class.members();
    let fields = members.fields.iter().map(|&field| Symbol::Field(field));
    let mut all =
        Vec::from_iter(fields.chain(members.methods.iter().map(|&each| Symbol::Method(each))));
    all.retain(|member| member.flags().access() >= Access::Protected);
    all.sort_by_key(|&member| source.declaration_of(member).map(|(_, span)| span.start));
    for member in all {
        api.scope = source.scope_of(member);
        match member {
            Symbol::Method(method) => api.method(source, method),
            Symbol::Field(field) if let FieldSyntax::Variable(syntax) = field.syntax => {
                api.variable(syntax)
            }
            _ => {}
        }
    }
}

impl Api<'_, '_> {
    fn method(&mut self, source: &SourceClass, method: &Method) {
        let is_derived = method.is_constructor()
            && method
                .syntax
                .is_none_or(|syntax| matches!(syntax.kind, MethodKind::CompactConstructor));
        if is_derived {
            source.syntax.components.iter().for_each(|component| self.variable(component));
        }
        let Some(syntax) = method.syntax else { return };
        self.annotations(syntax.modifiers.annotations);
        if let MethodKind::Method { result } = syntax.kind {
            self.ty(result, false);
        }
        self.bounds(syntax.type_parameters);
        syntax.parameters.iter().for_each(|parameter| self.variable(parameter));
        syntax.throws.iter().for_each(|thrown| self.ty(thrown, false));
        syntax.default_value.into_iter().for_each(|&value| self.value(value));
    }

    fn variable(&mut self, variable: &Variable) {
        self.annotations(variable.modifiers.annotations);
        self.ty(variable.ty, false);
    }

    fn bounds(&mut self, parameters: &[TypeParameter]) {
        let bounds = parameters.iter().flat_map(|parameter| parameter.bounds);
        bounds.for_each(|bound| self.ty(bound, false));
    }

    /// Only those that the documentation shows are a part of the API.
    fn annotations(&mut self, annotations: &[Annotation]) {
        for annotation in annotations {
            let class = TypeResolver::class_of(self.scope, annotation.name);
            if class.is_some_and(|class| class.meta_annotations().is_documented) {
                self.ty(annotation.name, false);
                annotation.elements.iter().for_each(|pair| self.value(pair.value));
            }
        }
    }

    fn value(&mut self, value: ElementValue) {
        match value {
            ElementValue::Annotation(nested) => self.annotations(std::slice::from_ref(nested)),
            ElementValue::Array(values, _) => values.iter().for_each(|&value| self.value(value)),
            ElementValue::Expression(expr) => match expr.kind {
                ExprKind::ClassLiteral(written) => self.ty(written, false),
                ExprKind::Select(..) => expr.as_type().iter().for_each(|name| self.ty(name, false)),
                _ => {}
            },
        }
    }

    /// A supertype need not be public.
    fn ty(&mut self, written: &TypeRef, is_supertype: bool) {
        match written.kind {
            TypeRefKind::Annotated(annotations, inner) => {
                self.annotations(annotations);
                self.ty(inner, is_supertype);
            }
            TypeRefKind::Array(inner)
            | TypeRefKind::Wildcard(WildcardBound::Extends(inner) | WildcardBound::Super(inner)) => {
                self.ty(inner, false);
            }
            TypeRefKind::Parameterized(name, arguments) => {
                self.ty(name, is_supertype);
                arguments.iter().for_each(|argument| self.ty(argument, false));
            }
            TypeRefKind::Qualified(outer, _)
                if TypeResolver::class_of(self.scope, outer).is_some() =>
            {
                self.ty(outer, is_supertype);
            }
            TypeRefKind::Simple(_) | TypeRefKind::Qualified(..) => {
                let class = TypeResolver::class_of(self.scope, written);
                if let Some(concern) = class.and_then(|class| self.leak(class, is_supertype)) {
                    self.linter.warn(Lint::Exports, written, concern);
                }
            }
            _ => {}
        }
    }

    fn leak(&self, class: &'static Class, is_supertype: bool) -> Option<Concern> {
        let (library, module) = (self.linter.library(), class.package.module());
        let kind = match Symbol::Class(class).kind() {
            "@interface" | "record" => "class",
            other => other,
        };
        Some(match library.exposure(class.package) {
            _ if !is_supertype && !is_api(class) => Concern::NotAccessible(kind, class, module),
            Exposure::Concealed => Concern::NotExported(kind, class, module),
            Exposure::ToFriends => Concern::ExportedToFriends(kind, class, module),
            Exposure::Exported if library.is_implied(module) => return None,
            Exposure::Exported => Concern::NotTransitive(kind, class, module),
        })
    }
}
