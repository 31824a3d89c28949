//! Events in the declarations of classes, members and variables.

use crate::base::diagnostic::{Lint, Place};
use crate::model::declare::SourceClass;
use crate::model::lookup::TypeResolver;
use crate::model::symbols::{Annotation, Class, Field, FieldSyntax, Flags, Method, Symbol, Type};
use crate::model::types::Signature;
use crate::semantics::lint::class_order::Visit;
use crate::semantics::lint::code::{try_resources, unchecked, varargs};
use crate::semantics::lint::declarations::{
    dep_ann, exports, implementations, missing_explicit_ctor, overloads, overrides, serial,
    strictfp,
};
use crate::semantics::lint::text::reserved_words;
use crate::semantics::lint::uses::deprecation;
use crate::semantics::lint::{Linter, TypeRole};
use crate::semantics::typed::{ClassBody, Local, LocalKind};
use clinit_grammar::ast::{MethodDeclaration, MethodKind, Modifiers, TypeRefKind};
use clinit_grammar::{Span, names};

impl Linter<'_> {
    /// Heeds the `@SuppressWarnings` of a declaration.
    pub fn suppress(&mut self, declaration: Span, annotation: &Annotation) {
        for lint in annotation.keys().filter_map(|key| Lint::from_key(&key)) {
            self.lints.suppressions.add(lint, declaration);
        }
    }

    /// Before anything in the declaration is checked.
    #[inline]
    pub fn on_declaration(&mut self, symbol: Symbol, modifiers: Modifiers, name: Place, all: Span) {
        // What is deprecated itself may use what is deprecated, unless that is to be removed.
        if symbol.deprecation().is_some() {
            self.lints.suppressions.add(Lint::Deprecation, all);
        }
        self.lints.comments.note_declaration(all, self.log);
        if self.is_on(Lint::Strictfp) {
            strictfp::check(self, modifiers, name);
        }
        if !matches!(symbol, Symbol::Class(_)) {
            self.on_deprecated_tag(symbol, name);
        }
    }

    fn on_deprecated_tag(&mut self, symbol: Symbol, name: Place) {
        if symbol.flags().contains(Flags::DEPRECATED) && self.is_on(Lint::DepAnn) {
            dep_ann::check(self, symbol, name);
        }
    }

    /// Returns what `after_class` needs.
    pub fn before_class(&mut self, class: &'static Class) -> usize {
        self.lints.visits.push(Visit::new(class, self.log.next_turn()));
        self.lints.visits.len() - 1
    }

    /// Before its members.
    pub fn on_class(&mut self, source: &SourceClass) {
        let (class, syntax) = (source.class, source.syntax);
        reserved_words::check_declared_type(self, syntax.name);
        self.on_type_parameters(syntax.type_parameters, class.type_parameters());
        for written in syntax.superclass.into_iter().chain(syntax.interfaces) {
            let named = TypeResolver::class_of(source.header_scope, written);
            if let Some(supertype) = class.direct_supertypes().find(|ty| Some(ty.class) == named) {
                self.on_type(written, Type::Class(supertype), TypeRole::Declared);
            }
        }
        if self.is_on(Lint::Try) {
            try_resources::check_class(self, source);
        }
        if self.lists_implementations() {
            implementations::check(self, source);
        }
        if self.is_on(Lint::Overloads) {
            overloads::check(self, source);
        }
        for (component, field) in syntax.components.iter().zip(class.members().components) {
            self.on_type(component.ty, field.ty, TypeRole::Declared);
        }
        let constructors = class.members().methods_named(names::INIT).iter();
        let is_derived = Flags::IMPLICIT | Flags::RECORD | Flags::VARARGS;
        for canonical in constructors.filter(|each| each.flags.contains(is_derived)) {
            unchecked::check_parameters(self, canonical, syntax.into());
        }
        if self.is_on(Lint::MissingExplicitCtor) {
            missing_explicit_ctor::check(self, source);
        }
    }

    pub fn after_class(&mut self, source: &SourceClass, body: &ClassBody, visit: usize) {
        if self.is_on(Lint::Serial) {
            serial::check(self, source, body);
        }
        self.on_deprecated_tag(Symbol::Class(source.class), source.syntax.into());
        if self.is_on(Lint::Exports) {
            exports::check(self, source);
        }
        if self.is_on(Lint::Overrides) {
            overrides::check_hash_code(self, source);
        }
        self.lints.visits[visit].end = self.log.next_turn();
    }

    pub fn on_field(&mut self, field: &Field) {
        if let FieldSyntax::Variable(variable) = field.syntax {
            reserved_words::check_variable_type(self, variable.ty, variable.ty.into());
            self.on_type(variable.ty, field.ty, TypeRole::Declared);
        }
    }

    /// After its parameters.
    pub fn on_method(&mut self, method: &'static Method, syntax: &MethodDeclaration) {
        if method.is_varargs() {
            let components = || SourceClass::of(method.owner)?.syntax.components.first();
            let first = syntax.parameters.first().map(|first| first.name.span);
            if let Some(first) = first.or_else(|| Some(components()?.span)) {
                unchecked::check_parameters(self, method, first.into());
            }
            if self.is_on(Lint::Varargs) {
                varargs::check_declaration(self, method, syntax);
            }
        }
        self.on_type_parameters(syntax.type_parameters, method.type_parameters);
        if let MethodKind::Method { result } = syntax.kind {
            reserved_words::check_variable_type(self, result, result.into());
            self.on_type(result, method.result, TypeRole::Declared);
        }
    }

    /// Whether `implementations` is at work. It is too slow to run only for a note.
    fn lists_implementations(&self) -> bool {
        [Lint::Deprecation, Lint::Overrides, Lint::Unchecked]
            .into_iter()
            .any(|lint| self.is_on(lint))
    }

    /// In `class`, the first method overrides the second. Each comes with its signature there.
    pub fn on_override(
        &mut self,
        class: &'static Class,
        place: Place,
        both: [(&'static Method, &Signature); 2],
    ) {
        let is_implementation = both[1].0.flags.intersects(Flags::ABSTRACT | Flags::DEFAULT);
        if class.is_interface() || !is_implementation || !self.lists_implementations() {
            self.check_override(class, place, both);
        }
    }

    pub(in crate::semantics::lint) fn check_override(
        &mut self,
        class: &'static Class,
        place: Place,
        both: [(&'static Method, &Signature); 2],
    ) {
        unchecked::check_override(self, class, place, both);
        if self.is_on(Lint::Overrides) {
            overrides::check_varargs(self, place, both[0].0, both[1].0);
        }
        deprecation::check_override(self, class, place, both.map(|each| each.0));
    }

    /// For any variable but a field. The type of a `var` with an initializer is not known yet.
    #[inline]
    pub fn on_local(&mut self, local: &Local) {
        let Some(syntax) = local.syntax else { return };
        match (syntax.ty.kind, local.kind) {
            (TypeRefKind::Inferred, LocalKind::Binding) => {}
            (TypeRefKind::Inferred, kind) => self.on_inferred_type(syntax, local.ty, kind),
            (_, kind) => {
                let is_parameter = kind == LocalKind::Parameter;
                let place = if is_parameter { syntax.ty.into() } else { syntax.name.into() };
                reserved_words::check_variable_type(self, syntax.ty, place);
                self.on_type(syntax.ty, local.ty, TypeRole::Declared);
            }
        }
    }

    /// `method` is the one whose code declares the variable.
    pub fn on_deprecated_local(&mut self, local: &Local, method: Option<&'static Method>) {
        if self.is_on(Lint::Deprecation) {
            deprecation::report_local(self, local, method);
        }
    }
}
