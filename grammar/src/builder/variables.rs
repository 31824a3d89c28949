//! Variables of every sort: fields, locals, parameters and record components.

use super::{Bracket, Builder, Mark, Prefix, VAR_AS_ELEMENT, array_of, is_var, leaf_type};
use crate::arena::{self, alloc};
use crate::ast::*;
use crate::lexer::Token;
use crate::{Feature, Position, Span};

#[derive(Clone, Copy)]
pub(crate) struct Declarator {
    pub name: Identifier,
    pub brackets: List<Bracket>,
    pub initializer: Option<&'static Expr>,
}

/// The modifiers and the type of a local variable or a pattern.
#[derive(Clone, Copy)]
pub(crate) struct LocalType {
    pub prefix: Prefix,
    pub ty: &'static TypeRef,
}

#[derive(Clone, Copy)]
pub(crate) enum ParameterType {
    Fixed(&'static TypeRef),
    VariableArity(&'static TypeRef),
}

#[derive(Clone, Copy)]
pub(crate) struct Parameters {
    pub receiver: Option<&'static Variable>,
    pub list: List<Variable>,
}

impl From<Identifier> for Declarator {
    fn from(name: Identifier) -> Declarator {
        Declarator { name, brackets: &[], initializer: None }
    }
}

pub(crate) fn local_type(prefix: Option<Prefix>, ty: TypeRef) -> LocalType {
    LocalType { prefix: prefix.unwrap_or(Prefix::empty(ty.span.start)), ty: alloc(ty) }
}

pub(super) fn variable(prefix: Prefix, ty: &'static TypeRef, declarator: Declarator) -> Variable {
    let Declarator { name, brackets, initializer } = declarator;
    let last = initializer.map(|value| value.span).or(brackets.last().map(|last| last.span));
    Variable {
        modifiers: prefix.modifiers,
        ty: if brackets.is_empty() { ty } else { alloc(array_of(*ty, brackets)) },
        name,
        initializer,
        is_variable_arity: false,
        span: Span::new(prefix.start, last.unwrap_or(name.span).end),
    }
}

pub(crate) fn implicit_parameter(name: Identifier) -> &'static Variable {
    let absent = leaf_type(TypeRefKind::Inferred, Span::new(name.span.start, name.span.start));
    alloc(variable(Prefix::empty(name.span.start), alloc(absent), name.into()))
}

impl Builder<'_> {
    pub fn fields(
        &mut self,
        prefix: Prefix,
        ty: TypeRef,
        declarators: Mark<Declarator>,
        semicolon: Token,
    ) -> Mark<Member> {
        let (ty, members) = (alloc(ty), self.mark());
        let mut remaining = self.stacks.declarators.len() - declarators.0;
        self.consume(declarators, |builder, declarator| {
            builder.named(declarator.name);
            let mut field = variable(prefix, ty, declarator);
            remaining -= 1;
            if remaining == 0 {
                field.span.end = semicolon.span.end;
            }
            builder.push(members, Member::Field(alloc(field)));
        });
        members
    }

    /// Turns `var` into the inferred type.
    fn inferable(&mut self, ty: &'static TypeRef, declarator: Declarator) -> &'static TypeRef {
        if self.features.release < 10 {
            return ty;
        }
        if !is_var(ty) {
            if matches!(ty.kind, TypeRefKind::Array(element) if is_var(element)) {
                self.excuse(ty.span.start);
                self.report(ty.span, VAR_AS_ELEMENT);
            }
            return ty;
        }
        self.excuse(ty.position);
        if !declarator.brackets.is_empty() {
            self.report(ty.span, VAR_AS_ELEMENT);
        }
        alloc(leaf_type(TypeRefKind::Inferred, ty.span))
    }

    pub fn local_variable(&mut self, declared: LocalType, declarator: Declarator) -> Variable {
        if self.is_underscore(declarator.name) && !declarator.brackets.is_empty() {
            let message = "the underscore keyword '_' is not allowed to be followed by brackets";
            self.report(declarator.name.span, message);
        }
        variable(declared.prefix, self.inferable(declared.ty, declarator), declarator)
    }

    pub fn local_variables(
        &mut self,
        declared: LocalType,
        declarators: Mark<Declarator>,
        end: Position,
    ) -> Stmt {
        if self.features.release >= 10
            && is_var(declared.ty)
            && self.stacks.declarators.len() - declarators.0 > 1
        {
            self.report(declared.ty.span, "'var' is not allowed in a compound declaration");
        }
        let variables = self.mark::<&Variable>();
        self.consume(declarators, |builder, declarator| {
            if builder.is_underscore(declarator.name) && declarator.initializer.is_none() {
                builder.report_at(declarator.name.span.end, "= expected");
            }
            let variable = builder.local_variable(declared, declarator);
            builder.stacks.variables.push(variable);
        });
        let kind = StmtKind::Variables(self.finish(variables));
        Stmt { kind, span: Span::new(declared.prefix.start, end) }
    }

    pub fn variable_arity(
        &mut self,
        element: TypeRef,
        brackets: Option<Mark<Bracket>>,
        dots: Bracket,
    ) -> ParameterType {
        let brackets = self.push_onto(brackets, dots);
        ParameterType::VariableArity(alloc(self.checked_array(element, brackets)))
    }

    fn push_onto(&mut self, brackets: Option<Mark<Bracket>>, last: Bracket) -> Mark<Bracket> {
        let brackets = brackets.unwrap_or_else(|| self.mark());
        self.push(brackets, last)
    }

    fn parameter(&mut self, prefix: Prefix, ty: ParameterType, name: Declarator) -> Variable {
        self.allow_only(Keywords::FINAL, prefix, ty.get().span.start);
        let is_variable_arity = matches!(ty, ParameterType::VariableArity(_));
        if is_variable_arity && let Some(bracket) = name.brackets.first() {
            let message = "legacy array notation not allowed on variable-arity parameter";
            self.report(bracket.span, message);
        }
        Variable { is_variable_arity, ..variable(prefix, ty.get(), name) }
    }

    pub fn formal_parameter(
        &mut self,
        prefix: Prefix,
        ty: ParameterType,
        name: Declarator,
    ) -> Mark<&'static Variable> {
        self.named(name.name);
        let (list, parameter) = (self.mark(), self.parameter(prefix, ty, name));
        self.stacks.variables.push(parameter);
        list
    }

    pub fn component(
        &mut self,
        prefix: Prefix,
        ty: ParameterType,
        name: Declarator,
    ) -> Mark<&'static Variable> {
        if !prefix.keywords().is_empty() {
            self.report_at(prefix.start, "record components cannot have modifiers");
        }
        if let Some(bracket) = name.brackets.first() {
            self.report(bracket.span, "legacy array notation not allowed on record components");
        }
        let modifiers = Modifiers { keywords: Keywords::empty(), ..prefix.modifiers };
        self.formal_parameter(Prefix { modifiers, ..prefix }, ty, name)
    }

    pub fn receiver(
        &mut self,
        prefix: Prefix,
        ty: ParameterType,
        name: Identifier,
        end: Position,
    ) -> &'static Variable {
        if let ParameterType::VariableArity(ty) = ty {
            self.report(ty.span, "varargs notation not allowed on receiver parameter");
        }
        let span = Span::new(prefix.start, end);
        alloc(Variable { span, ..self.parameter(prefix, ty, name.into()) })
    }

    pub fn parameters(&mut self, list: Option<Mark<&'static Variable>>) -> List<Variable> {
        let parameters = self.finish_optional(list);
        for early in parameters.iter().rev().skip(1).filter(|early| early.is_variable_arity) {
            self.report(early.name.span, "varargs parameter must be the last parameter");
        }
        parameters
    }

    pub fn lambda_parameter(
        &mut self,
        prefix: Prefix,
        ty: ParameterType,
        name: Declarator,
    ) -> &'static Variable {
        let ty = match ty {
            ParameterType::Fixed(ty) => ParameterType::Fixed(self.inferable(ty, name)),
            variable_arity => variable_arity,
        };
        if matches!(ty.get().kind, TypeRefKind::Inferred) {
            self.features.note(Feature::VarInLambdas, name.name.span.start);
        }
        alloc(self.parameter(prefix, ty, name))
    }

    pub fn lambda_parameters(
        &mut self,
        open: Token,
        list: Option<Mark<&'static Variable>>,
    ) -> List<Variable> {
        let parameters = self.parameters(list);
        let mut styles = parameters.iter().map(|parameter| match parameter.ty.kind {
            TypeRefKind::Inferred if parameter.ty.span.range().is_empty() => {
                (1, "implicitly-typed")
            }
            TypeRefKind::Inferred => (0, "'var'"),
            _ => (2, "explicitly-typed"),
        });
        if let Some(first) = styles.next()
            && let Some(other) = styles.find(|style| *style != first)
        {
            let (one, two) = (first.min(other).1, first.max(other).1);
            let detail = format!("(cannot mix {one} and {two} parameters)");
            self.report_with(open.span, "invalid lambda parameter declaration", detail);
        }
        parameters
    }

    pub fn exception_parameter(
        &mut self,
        prefix: Prefix,
        first: TypeRef,
        others: Option<Mark<TypeRef>>,
        name: Declarator,
    ) -> Variable {
        let ty = match self.finish_optional(others) {
            [] => first,
            others @ [.., last] => {
                let all = arena::copy(&[&[first], others].concat());
                leaf_type(TypeRefKind::Union(all), first.span.to(last.span))
            }
        };
        self.parameter(prefix, ParameterType::Fixed(alloc(ty)), name)
    }
}

impl ParameterType {
    fn get(self) -> &'static TypeRef {
        let (ParameterType::Fixed(ty) | ParameterType::VariableArity(ty)) = self;
        ty
    }
}
