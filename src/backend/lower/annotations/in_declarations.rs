//! The type annotations in the headers of classes, fields and methods.

use super::type_path::{Collector, empty, outer_of, target};
use crate::backend::ir::TypeAnnotation;
use crate::model::declare::SourceClass;
use crate::model::symbols::{Class, Flags, Method, Symbol, Targets, Type, TypeVariable};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{self, ClassBody, Local, LocalId, MethodBody, Tables};
use clinit_grammar::Span;
use clinit_grammar::ast::{self, MethodKind, TypeRef};
use ristretto_classfile::attributes::TargetType;

impl<'a> Collector<'a> {
    /// `created_as` is what follows the `new` of an anonymous class.
    pub fn class(&mut self, class: &ClassBody, created_as: Option<&TypeRef>) {
        let (syntax, supertypes) = (class.syntax, class.symbol.supertypes());
        let supertype = |supertype_index| TargetType::SuperType {
            target_type: target::SUPERTYPE,
            supertype_index,
        };
        let superclass =
            syntax.superclass.or(created_as.filter(|_| supertypes.interfaces.is_empty()));
        if let Some((written, ty)) = superclass.zip(supertypes.superclass) {
            self.at(supertype(u16::MAX)).within(written, Type::Class(ty));
        }
        let interfaces = syntax.interfaces.iter().chain(created_as).zip(supertypes.interfaces);
        for (index, (written, ty)) in interfaces.enumerate() {
            self.at(supertype(index as u16)).within(written, Type::Class(ty));
        }
        let kinds = [target::CLASS_TYPE_PARAMETER, target::CLASS_BOUND];
        self.type_parameters(syntax.type_parameters, class.symbol.type_parameters(), kinds);
    }

    /// A field or a record component.
    pub fn variable(&mut self, variable: &ast::Variable, ty: Type) {
        self.within(variable.ty, ty);
        self.before(variable.modifiers.annotations, variable.ty, ty);
    }

    pub fn accessor(&mut self, component: &ast::Variable, ty: Type) {
        self.at(empty(target::RESULT)).variable(component, ty);
    }

    pub fn method_body(&mut self, method: &MethodBody) {
        let written = method.parameters.iter().filter_map(|&id| self.tables[id].syntax);
        self.method(method.symbol, &Vec::from_iter(written));
    }

    /// What a bridge repeats of a method in this nest: also those of its lambdas' parameters.
    pub fn bridge(&mut self, target: &'static Method, top_level: &'a ClassBody) {
        LambdaSearch { target, is_inside: false, collector: self }.class(top_level);
    }

    /// `kinds` has the targets for the parameters and for their bounds.
    fn type_parameters(
        &mut self,
        written: &[ast::TypeParameter],
        variables: &[&TypeVariable],
        kinds: [u8; 2],
    ) {
        for (index, (parameter, variable)) in written.iter().zip(variables).enumerate() {
            let type_parameter_index = index as u8;
            self.at(TargetType::TypeParameter { target_type: kinds[0], type_parameter_index })
                .add(parameter.annotations, Targets::TYPE_PARAMETER | Targets::TYPE_USE);
            // Index 0 is kept for a class.
            let first = u8::from(variable.bounds()[0].class().is_some_and(Class::is_interface));
            for (place, (syntax, &bound)) in
                parameter.bounds.iter().zip(variable.bounds()).enumerate()
            {
                let (target_type, bound_index) = (kinds[1], first.wrapping_add(place as u8));
                self.at(TargetType::TypeParameterBound {
                    target_type,
                    type_parameter_index,
                    bound_index,
                })
                .within(syntax, bound);
            }
        }
    }

    fn at_parameter(&mut self, index: usize) -> &mut Self {
        let formal_parameter_index = index as u8;
        self.at(TargetType::FormalParameter {
            target_type: target::PARAMETER,
            formal_parameter_index,
        })
    }

    pub fn lambda_parameters(&mut self, parameters: &[LocalId]) {
        for (index, parameter) in parameters.iter().enumerate() {
            if let Some(&Local { syntax: Some(syntax), ty, .. }) =
                self.tables.locals.get(parameter.0 as usize)
            {
                self.at_parameter(index).before(syntax.modifiers.annotations, syntax.ty, ty);
                self.within(syntax.ty, ty);
            }
        }
    }

    /// `parameters` are the components for a compact or implicit constructor.
    fn method(&mut self, method: &Method, parameters: &[&ast::Variable]) {
        let this_type = Type::Class(method.owner.declared());
        let receiver_type =
            if method.is_constructor() { outer_of(this_type) } else { Some(this_type) };
        let receiver = method.syntax.and_then(|syntax| syntax.receiver).zip(receiver_type);
        if let Some(syntax) = method.syntax {
            self.method_header(method, syntax);
        }
        let parameters = parameters.iter().zip(method.parameters).enumerate();
        if let Some((written, ty)) = receiver {
            self.at(empty(target::RECEIVER)).before(written.modifiers.annotations, written.ty, ty);
        }
        for (index, (written, &ty)) in parameters.clone() {
            self.at_parameter(index).before(written.modifiers.annotations, written.ty, ty);
        }
        if let Some((written, ty)) = receiver {
            self.at(empty(target::RECEIVER)).within(written.ty, ty);
        }
        for (index, (written, &ty)) in parameters {
            self.at_parameter(index);
            // For these, javac keeps the target that they have on the component's field.
            if method.flags.contains(Flags::COMPACT_CONSTRUCTOR) {
                self.at(empty(target::FIELD));
            }
            self.within(written.ty, ty);
        }
    }

    fn method_header(&mut self, method: &Method, syntax: &ast::MethodDeclaration) {
        let result =
            if let MethodKind::Method { result } = syntax.kind { Some(result) } else { None };
        if let Some(written) = result {
            self.at(empty(target::RESULT)).within(written, method.result);
        }
        let kinds = [target::METHOD_TYPE_PARAMETER, target::METHOD_BOUND];
        self.type_parameters(syntax.type_parameters, method.type_parameters, kinds);
        for (index, (thrown, &ty)) in syntax.throws.iter().zip(method.throws).enumerate() {
            let throws_type_index = index as u16;
            self.at(TargetType::Throws { target_type: target::THROWS, throws_type_index })
                .within(thrown, ty);
        }
        self.at(empty(target::RESULT));
        match result {
            Some(written) => self.before(syntax.modifiers.annotations, written, method.result),
            None => self.on(syntax.modifiers.annotations, Type::Class(method.owner.declared())),
        }
    }
}

/// Finds a method, and collects from its header and from its lambdas.
struct LambdaSearch<'a, 'b> {
    target: &'static Method,
    is_inside: bool,
    collector: &'b mut Collector<'a>,
}

impl LambdaSearch<'_, '_> {
    fn leads_to_target(&self, declaration: Span) -> bool {
        self.target.syntax.is_none_or(|target| declaration.contains(target.name.span.start))
    }
}

impl<'a> Visitor<'a> for LambdaSearch<'a, '_> {
    fn class(&mut self, class: &'a ClassBody) {
        if !self.is_inside && (class.syntax.is_implicit || self.leads_to_target(class.syntax.span))
        {
            walk::class(self, class);
        }
    }

    fn method(&mut self, method: &'a MethodBody) {
        self.is_inside = std::ptr::eq(method.symbol, self.target);
        if self.is_inside {
            self.collector.found.extend(of_header(self.collector.tables, self.target));
        }
        let is_near = |own: &ast::MethodDeclaration| self.leads_to_target(own.span);
        if method.has_nested_code && method.symbol.syntax.is_none_or(is_near) {
            walk::method(self, method);
        }
        self.is_inside = false;
    }

    fn expr(&mut self, expr: &'a typed::Expr) {
        if let (typed::ExprKind::Lambda(lambda), true) = (&expr.kind, self.is_inside) {
            self.collector.lambda_parameters(&lambda.parameters);
        }
        walk::expr(self, expr);
    }
}

/// Those of a method that is declared in source.
pub fn of_header(tables: &Tables, method: &'static Method) -> Vec<TypeAnnotation> {
    let parameters: Vec<_> = method.syntax.iter().flat_map(|syntax| syntax.parameters).collect();
    let header = SourceClass::of(method.owner).map(|class| class.scope_of(Symbol::Method(method)));
    let mut collector = Collector::new(tables);
    collector.header = header;
    collector.method(method, &parameters);
    collector.found
}
