//! All of a class, field or method but its code, in the order in which javac finds the errors.

use super::{AnnotationProblem, ClassProblem, HeaderRules, Host, Rules};
use crate::model::declare::{DeclarationProblem, SourceClass};
use crate::model::lookup::{NameProblem, TypeResolver};
use crate::model::symbols::{Field, FieldSyntax, Flags, Method, Symbol, Targets, Type};
use clinit_grammar::ast::{self, MethodDeclaration, MethodKind};
use clinit_grammar::{Span, names};

impl<H: Host> HeaderRules<'_, H> {
    /// These have a scope of their own.
    pub fn class_modifiers(&mut self, source: &SourceClass) {
        let (class, syntax) = (source.class, source.syntax);
        if class.is_annotation() && class.is_in_code() {
            self.host.rules().error(syntax, AnnotationProblem::LocalInterface);
        }
        let mut targets = Targets::TYPE | Targets::TYPE_USE;
        targets.set(Targets::ANNOTATION_TYPE, class.is_annotation());
        self.host.annotations().among_modifiers(syntax.span, syntax.modifiers, targets);
        let symbol = Symbol::Class(class);
        self.host.rules().lint().on_declaration(
            symbol,
            syntax.modifiers,
            syntax.into(),
            syntax.span,
        );
    }

    pub fn class(&mut self, source: &SourceClass) {
        let (class, syntax) = (source.class, source.syntax);
        self.host.rules().check_sealing(source);
        self.host.written_types().type_parameters(syntax.type_parameters, class.type_parameters());
        for written in syntax.superclass.into_iter().chain(syntax.interfaces) {
            let named = TypeResolver::class_of(source.header_scope, written);
            if let Some(supertype) = class.direct_supertypes().find(|ty| Some(ty.class) == named) {
                self.host.written_types().validate(written, Type::Class(supertype));
            }
        }
        let mut rules = self.host.rules();
        rules.check_inheritance(source);
        rules.check_class_annotations(source);
        rules.check_static_declarations(class, syntax);
        if syntax.is_implicit && !class.declares_main() {
            rules.error(syntax, ClassProblem::NoMainMethod);
        }
    }

    /// These are in the scope of the body.
    pub fn record_components(&mut self, source: &SourceClass) {
        let targets =
            Targets::RECORD_COMPONENT | Targets::FIELD | Targets::METHOD | Targets::PARAMETER;
        let fields = source.class.members().components;
        for (syntax, field) in source.syntax.components.iter().zip(fields) {
            self.host.annotations().on_variable(syntax, targets);
            self.host.written_types().validate(syntax.ty, field.ty);
            self.host.rules().check_component(field, syntax);
        }
    }

    pub fn field(&mut self, field: &'static Field) {
        let (modifiers, name, span) = match field.syntax {
            FieldSyntax::EnumConstant(constant) => {
                let targets = Targets::FIELD | Targets::TYPE_USE;
                self.host.annotations().among_modifiers(constant.span, constant.modifiers, targets);
                (constant.modifiers, constant.name, constant.span)
            }
            FieldSyntax::Variable(variable) => {
                self.variable(variable, field.ty, Targets::FIELD);
                (variable.modifiers, variable.name, variable.span)
            }
            FieldSyntax::Component(_) | FieldSyntax::None => return,
        };
        self.host.rules().lint().on_declaration(Symbol::Field(field), modifiers, name.into(), span);
    }

    fn variable(&mut self, syntax: &'static ast::Variable, ty: Type, target: Targets) {
        self.host.annotations().on_variable(syntax, target);
        self.host.written_types().validate(syntax.ty, ty);
        self.host.rules().check_leading_annotations(syntax.modifiers, target, syntax.ty, ty);
    }

    /// The part of `method` that annotation processors depend on.
    pub fn method_annotations(
        &mut self,
        method: &'static Method,
        syntax: &'static MethodDeclaration,
    ) {
        self.method_modifiers(method, syntax);
        for parameter in syntax.parameters {
            self.host.annotations().on_variable(parameter, Targets::PARAMETER);
        }
        self.host.annotations().default_value(method, syntax);
    }

    fn method_modifiers(&mut self, method: &Method, syntax: &MethodDeclaration) {
        let mut targets =
            if method.is_constructor() { Targets::CONSTRUCTOR } else { Targets::METHOD };
        targets.set(Targets::TYPE_USE, method.is_constructor() || method.result != Type::Void);
        self.host.annotations().among_modifiers(syntax.span, syntax.modifiers, targets);
    }

    pub fn method(&mut self, method: &'static Method, syntax: &'static MethodDeclaration) {
        self.method_modifiers(method, syntax);
        let mut rules = self.host.rules();
        let symbol = Symbol::Method(method);
        rules.lint().on_declaration(symbol, syntax.modifiers, syntax.name.into(), syntax.span);
        rules.check_overriding(method, syntax);
        rules.check_method_annotations(method, syntax);
        self.host.written_types().type_parameters(syntax.type_parameters, method.type_parameters);
        for (parameter, &ty) in syntax.parameters.iter().zip(method.parameters) {
            self.variable(parameter, ty, Targets::PARAMETER);
        }
        if let (MethodKind::Method { result }, ty) = (syntax.kind, method.result) {
            self.host.written_types().validate(result, ty);
            let mut rules = self.host.rules();
            rules.check_leading_annotations(syntax.modifiers, Targets::METHOD, result, ty);
        }
        if let Some(receiver) = syntax.receiver {
            self.receiver_parameter(method, receiver);
        }
        self.host.rules().check_record_method(method, syntax);
        for (written, &ty) in syntax.throws.iter().zip(method.throws) {
            self.host.written_types().validate(written, ty);
            self.host.rules().require_throwable(written, ty);
        }
        self.host.rules().check_presence_of_body(method, syntax);
    }

    /// JLS 8.4
    fn receiver_parameter(&mut self, method: &'static Method, receiver: &'static ast::Variable) {
        self.host.annotations().on_type(receiver.modifiers.annotations);
        if receiver.modifiers.keywords.contains(ast::Keywords::FINAL) {
            let problem = DeclarationProblem::ModifierNotAllowed("final".into());
            self.host.rules().error(receiver.name, problem);
        }
        let ty = self.host.written_types().value_type(receiver.ty);
        let (mut rules, outline) = (self.host.rules(), method.owner.outline());
        let (class, name, outer) = match outline.enclosing_class {
            _ if !method.is_constructor() => (method.owner, names::THIS, ""),
            Some(class) if outline.has_enclosing_instance => {
                (class, class.outline().simple_name, "outer ")
            }
            _ => {
                rules.error(receiver.name, ClassProblem::ReceiverNotApplicable);
                return;
            }
        };
        if method.flags.is_static() {
            rules.error(receiver.name, NameProblem::StaticContext("variable", "this".into()));
        } else if !rules.types.is_same(ty, Type::Class(class.declared())) {
            rules.error(receiver.ty, ClassProblem::ReceiverType(outer));
        } else if ![name, class.outline().simple_name].contains(&receiver.name.name) {
            rules.error(receiver.name, ClassProblem::ReceiverName(outer));
        }
    }
}

impl Rules<'_> {
    /// JLS 8.4.7
    fn check_presence_of_body(&mut self, method: &Method, syntax: &MethodDeclaration) {
        let (flags, is_in_interface) = (method.flags, method.owner.is_interface());
        let problem = match syntax.body {
            None if flags.intersects(Flags::ABSTRACT | Flags::NATIVE) => return,
            None => ClassProblem::MissingBody,
            _ if flags.is_abstract() && is_in_interface => ClassProblem::InterfaceMethodWithBody,
            _ if flags.is_abstract() => ClassProblem::AbstractWithBody,
            _ if flags.contains(Flags::NATIVE) => ClassProblem::NativeWithBody,
            _ => return,
        };
        let body = syntax.body.filter(|_| is_in_interface);
        self.error(body.map_or(syntax.name.span, |body| Span::at(body.span.start)), problem);
    }
}
