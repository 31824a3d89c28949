//! The values in an annotation (JLS 9.7.1).

use super::{AnnotationProblem as Problem, AnnotationRules, ClassProblem, Host, Rules};
use crate::base::diagnostic::{Phase, Place};
use crate::model::constant_folding::has_constant_form;
use crate::model::declare::AnnotationReader;
use crate::model::lookup::{Miss, report_member};
use crate::model::symbols::{Class, Commas, ElementValue, Flags, Method, Symbol, Type};
use clinit_grammar::ast::{self, ElementValue as Syntax, ExprKind};

fn place_of(value: Syntax) -> Place {
    match value {
        Syntax::Expression(expr) => expr.into(),
        Syntax::Annotation(annotation) => annotation.span.into(),
        Syntax::Array(_, span) => span.into(),
    }
}

fn place_of_name(pair: &ast::ElementValuePair) -> Place {
    pair.name.map_or(place_of(pair.value), Place::from)
}

impl<H: Host> AnnotationRules<'_, H> {
    pub fn default_value(&mut self, method: &'static Method, syntax: &ast::MethodDeclaration) {
        let Some(&value) = syntax.default_value else { return };
        if !method.owner.is_annotation() {
            self.host.rules().error(syntax.name, Problem::DefaultOutsideAnnotation);
        }
        self.as_early_as(Phase::Annotate, |this| this.value(value, method.result));
    }

    /// Returns its interface.
    pub(super) fn annotation(&mut self, syntax: &ast::Annotation) -> Option<&'static Class> {
        let class = self.as_early_as(Phase::Annotate, |this| this.resolve(syntax))?;
        self.host.rules().check_element_names(class, syntax);
        Some(class)
    }

    fn resolve(&mut self, syntax: &ast::Annotation) -> Option<&'static Class> {
        let mut rules = self.host.rules();
        let ty = rules.resolver().resolve(syntax.name);
        let Some(class) = ty.class().filter(|class| class.is_annotation()) else {
            if !ty.is_error() {
                rules.error(syntax.name, Problem::NotAnAnnotation(ty));
            }
            return None;
        };
        rules.lint().on_class_name(syntax.name, class);
        for pair in syntax.elements {
            let (mut rules, name, place) = (self.host.rules(), pair.element(), place_of_name(pair));
            let Some(&element) = class.members().methods_named(name).first() else {
                let shown = format_args!("{name}()");
                report_member(rules.log, place, Miss::NotFound, ty, ("method", name), shown);
                continue;
            };
            rules.lint().on_use(place, Symbol::Method(element));
            self.value(pair.value, element.result);
            self.host.rules().reject_repeated_target(element, pair.value);
        }
        Some(class)
    }

    fn value(&mut self, syntax: Syntax, ty: Type) {
        let is_annotation = ty.class().is_some_and(Class::is_annotation);
        let problem = match (syntax, ty) {
            (_, Type::Error(_)) => return,
            (Syntax::Array(values, _), Type::Array(component)) => {
                return values.iter().for_each(|&value| self.value(value, *component));
            }
            (_, Type::Array(component)) => return self.value(syntax, *component),
            (Syntax::Array(..), _) => Problem::NotAllowableType,
            (Syntax::Annotation(nested), _) if is_annotation => {
                if let Some(other) = self.annotation(nested).filter(|&class| !ty.is_class(class)) {
                    let problem = ClassProblem::IncompatibleTypes(other.erasure(), ty);
                    self.host.rules().error(nested.name, problem);
                }
                return;
            }
            (Syntax::Annotation(_), _) => Problem::AnnotationNotValid(ty),
            (Syntax::Expression(_), _) if is_annotation => Problem::NotAnnotationValue,
            (Syntax::Expression(expr), _) => match self.expression_problem(expr, ty) {
                Some(problem) => problem,
                None => return,
            },
        };
        self.host.rules().error(place_of(syntax), problem);
    }

    fn expression_problem(&mut self, value: &'static ast::Expr, ty: Type) -> Option<Problem> {
        // javac refuses by their form alone the expressions that can be no constant or literal.
        match value.without_parentheses().kind {
            ExprKind::NewArray(_) => return Some(Problem::CreationAsValue),
            ExprKind::ClassLiteral(_) => {}
            _ if !has_constant_form(value) => return Some(Problem::NotAValue),
            _ => {}
        }
        if !self.host.is_assignable(value, ty) {
            return None;
        }
        let Rules { types, scope, .. } = self.host.rules();
        Some(match (AnnotationReader { types, scope }).value(Syntax::Expression(value), ty) {
            Some(_) => return None,
            None if ty.is_primitive() || types.is_string(ty) => Problem::NotConstant,
            None if ty.is_class(types.known.class) => Problem::NotClassLiteral,
            None if ty.class().is_some_and(Class::is_enum) => Problem::NotEnumConstant,
            None => Problem::NotAllowableType,
        })
    }
}

impl Rules<'_> {
    fn check_element_names(&mut self, class: &'static Class, syntax: &ast::Annotation) {
        let pairs = syntax.elements;
        for (index, pair) in pairs.iter().enumerate() {
            if pair.name.is_none() && pairs.len() > 1 {
                self.error(place_of(pair.value), Problem::UnnamedValue);
            } else if pairs[..index].iter().any(|earlier| earlier.element() == pair.element()) {
                self.error(place_of_name(pair), Problem::DuplicateElement(pair.element(), class));
            }
        }
        let is_missing = |element: &&&Method| {
            element.flags.is_abstract()
                && !element.flags.contains(Flags::HAS_DEFAULT_VALUE)
                && !pairs.iter().any(|pair| pair.element() == element.name)
        };
        let missing = class.members().methods.iter().filter(is_missing).map(|element| element.name);
        let problem = match &Vec::from_iter(missing)[..] {
            [] => return,
            &[name] => Problem::MissingElement(class, name),
            names => Problem::MissingElements(class, Commas(names).to_string()),
        };
        self.error(syntax.span, problem);
    }

    /// JLS 9.6.4.1
    fn reject_repeated_target(&mut self, element: &Method, value: Syntax) {
        let (known, mut seen) = (self.types.known, Vec::new());
        let (Syntax::Array(written, _), true) = (value, element.owner == known.target) else {
            return;
        };
        let reader = AnnotationReader { types: self.types, scope: self.scope };
        for &target in written {
            match reader.value(target, known.element_type.erasure()) {
                Some(ElementValue::EnumConstant(_, name)) if seen.contains(&name) => {
                    self.error(place_of(target), Problem::RepeatedTarget);
                    return;
                }
                Some(ElementValue::EnumConstant(_, name)) => seen.push(name),
                _ => {}
            }
        }
    }
}
