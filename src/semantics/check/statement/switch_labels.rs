//! The labels of a switch block (JLS 14.11.1).

use super::pattern::pattern_variables;
use crate::base::constant::Constant;
use crate::model::lookup::Miss;
use crate::model::symbols::{Class, Field, Flags, Type};
use crate::model::types::Types;
use crate::semantics::check::Checker;
use crate::semantics::check::expression::Named;
use crate::semantics::check::problem::{ExpressionProblem, StatementProblem as Problem};
use crate::semantics::rules::ReleaseProblem;
use crate::semantics::typed::{Case, CaseLabel, ExprKind, Pattern, PatternKind};
use clinit_grammar::ast::{self, CaseBody, ExprKind as Syntax, Literal};
use clinit_grammar::{Span, names};
use rustc_hash::FxHashSet;
use std::borrow::Cow;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Null,
    Int(i32),
    String(Cow<'static, [u8]>),
    EnumConstant(&'static Field),
}

/// What the selector allows, and the labels seen so far.
pub struct Labels {
    pub selector: Type,
    pub enum_class: Option<&'static Class>,
    /// The selector is an `int` or narrower, a box of one, or a `String`.
    pub takes_constants: bool,
    keys: FxHashSet<Key>,
    has_default: bool,
    has_unconditional: bool,
}

impl Labels {
    pub fn new(types: &Types, selector: Type) -> Labels {
        let unboxed = types.unboxed_or_same(selector);
        Labels {
            selector,
            enum_class: types.upper_bound(selector).class().filter(|class| class.is_enum()),
            takes_constants: types.has_supertype(selector, types.known.string)
                || types.is_subtype(unboxed, Type::Int),
            keys: FxHashSet::default(),
            has_default: false,
            has_unconditional: false,
        }
    }
}

fn span_of(label: &CaseLabel) -> Span {
    match label {
        CaseLabel::Constant(value) => value.span,
        CaseLabel::Pattern(pattern) => pattern.span,
        CaseLabel::EnumConstant(_, span) | CaseLabel::Null(span) | CaseLabel::Default(span) => {
            *span
        }
    }
}

impl Checker {
    pub(super) fn case_label(
        &mut self,
        syntax: ast::CaseLabel,
        has_guard: bool,
        seen: &mut Labels,
    ) -> Option<CaseLabel> {
        match syntax {
            ast::CaseLabel::Default(span) => {
                if std::mem::replace(&mut seen.has_default, true) {
                    self.error(span, Problem::DuplicateDefault);
                } else if seen.has_unconditional {
                    self.error(span, Problem::UnconditionalAndDefault);
                }
                Some(CaseLabel::Default(span))
            }
            ast::CaseLabel::Pattern(pattern) => {
                Some(CaseLabel::Pattern(self.pattern_label(pattern, has_guard, seen)))
            }
            ast::CaseLabel::Constant(value) => {
                let (key, label) = self.constant_label(value, seen)?;
                if !seen.keys.insert(key) {
                    self.error(value, Problem::DuplicateLabel);
                }
                Some(label)
            }
        }
    }

    fn pattern_label(
        &mut self,
        syntax: &'static ast::Pattern,
        has_guard: bool,
        seen: &mut Labels,
    ) -> Pattern {
        let pattern = self.pattern(syntax, seen.selector);
        if seen.selector.is_primitive() {
            self.error(syntax.span, ExpressionProblem::PrimitivePatterns);
        }
        self.check_type_test(syntax.span.into(), seen.selector, pattern.ty);
        let is_unconditional = !has_guard
            && !matches!(pattern.kind, PatternKind::Record(_))
            && !pattern.ty.is_error()
            && !seen.selector.is_error()
            && self.types.is_subtype(seen.selector.erasure(), pattern.ty.erasure());
        if is_unconditional && seen.has_default {
            self.error(syntax.span, Problem::UnconditionalAndDefault);
        } else if is_unconditional && seen.has_unconditional {
            self.error(syntax.span, Problem::DuplicateUnconditional);
        }
        seen.has_unconditional |= is_unconditional;
        pattern
    }

    fn constant_label(
        &mut self,
        syntax: &'static ast::Expr,
        seen: &Labels,
    ) -> Option<(Key, CaseLabel)> {
        let of_field =
            |field| Some((Key::EnumConstant(field), CaseLabel::EnumConstant(field, syntax.span)));
        match (syntax.kind, seen.enum_class) {
            (Syntax::Literal(Literal::Null), _) => {
                self.expression_as(syntax, seen.selector);
                return Some((Key::Null, CaseLabel::Null(syntax.span)));
            }
            (Syntax::Name(name), Some(class)) => {
                if let Some(field) =
                    class.members().field(name).filter(|it| it.flags.contains(Flags::ENUM))
                {
                    return of_field(field);
                }
                if self.env.scope.find_variable(&self.types, name).is_err() {
                    self.report_field(syntax.into(), Miss::NotFound, seen.selector, name);
                    return None;
                }
            }
            (Syntax::Name(_), None) if seen.selector.is_error() => return None,
            _ => {}
        }
        let Named::Value(value) = self.value_or_type(syntax) else {
            self.error(syntax, Problem::PatternExpected);
            return None;
        };
        let unboxed = self.types.unboxed_or_same(seen.selector);
        if value.ty.is_error() || seen.selector.is_error() {
            return None;
        }
        let target = self.types.upper_bound(seen.selector);
        if !self.types.is_assignable(value.ty, value.constant, target) {
            self.report_inconvertible(&value, value.ty, target);
            return None;
        }
        let problem = match (&value.without_parentheses().kind, value.constant) {
            (ExprKind::Field(field, _), _) if field.flags.contains(Flags::ENUM) => {
                if self.release() < 21 {
                    self.error(syntax, ReleaseProblem::QualifiedEnumLabel);
                }
                return of_field(field);
            }

            (_, None) if unboxed.is_primitive() => Problem::ConstantRequired,
            (_, None) if seen.takes_constants => Problem::ConstantStringRequired,
            (_, None) if seen.enum_class.is_some() => Problem::EnumConstantRequired,
            (_, None) => Problem::PatternRequired,
            (_, Some(constant)) => match key_of(constant).filter(|_| seen.takes_constants) {
                Some(key) => return Some((key, CaseLabel::Constant(value))),
                // The selector has its own error.
                None if seen.selector.is_primitive() => return None,
                None if key_of(constant).is_none() => {
                    self.error(syntax, ExpressionProblem::PrimitivePatterns);
                    return None;
                }
                None => Problem::LabelOfOtherType(value.ty, seen.selector),
            },
        };
        self.error(syntax, problem);
        None
    }

    fn declares_variables(&self, case: &Case) -> bool {
        let mut variables = Vec::new();
        for label in &case.labels {
            if let CaseLabel::Pattern(pattern) = label {
                pattern_variables(pattern, &mut variables);
            }
        }
        variables.iter().any(|&id| self.tables[id].name != names::UNDERSCORE)
    }

    /// Which labels may share a case, and which cases may fall into each other.
    pub(super) fn check_case_structure(&mut self, syntax: &[ast::Case], cases: &[Case]) {
        let mut is_fallen_into = false;
        for (index, (written, case)) in syntax.iter().zip(cases).enumerate() {
            let Some((first, rest)) = case.labels.split_first() else { continue };
            let is_misfit = |label: &&CaseLabel| {
                !matches!(
                    (first, label),
                    (CaseLabel::Null(_), CaseLabel::Default(_))
                        | (CaseLabel::Pattern(_), CaseLabel::Pattern(_))
                        | (
                            CaseLabel::Constant(_) | CaseLabel::EnumConstant(..),
                            CaseLabel::Constant(_) | CaseLabel::EnumConstant(..)
                        )
                )
            };
            let declares = self.declares_variables(case);
            let has_code_below = || cases[index..].iter().any(|it| !it.body.is_empty());
            let starts_with_pattern = matches!(first, CaseLabel::Pattern(_));
            if let (true, Some(second)) = (declares && starts_with_pattern, rest.first()) {
                self.error(span_of(second), Problem::FlowsFromPattern);
            } else if let Some(misfit) = rest.iter().find(is_misfit) {
                self.error(span_of(misfit), Problem::LabelCombination);
            } else if declares
                && is_fallen_into
                && !(case.body.is_empty() && cases[index - 1].body.is_empty())
            {
                self.error(span_of(first), Problem::FlowsToPattern);
            } else if declares && case.body.is_empty() && has_code_below() {
                self.error(span_of(first), Problem::FlowsFromPattern);
            }
            is_fallen_into =
                matches!(written.body, CaseBody::Statements(all) if self.can_complete_all(all));
        }
    }

    pub(super) fn check_dominance(&mut self, cases: &[Case]) {
        let mut unguarded: Vec<&Pattern> = Vec::new();
        let (mut has_default, mut has_null_default) = (false, false);
        for case in cases {
            let before = unguarded.len();
            for label in &case.labels {
                let covers = |ty: Type| {
                    let mut patterns =
                        unguarded.iter().filter(|it| !matches!(it.kind, PatternKind::Record(_)));
                    patterns.any(|it| self.types.is_subtype(self.types.boxed(ty), it.ty.erasure()))
                };
                let is_dominated = match label {
                    CaseLabel::Default(_) => false,
                    CaseLabel::Null(_) => has_default,
                    CaseLabel::Constant(value) => has_null_default || covers(value.ty),
                    CaseLabel::EnumConstant(field, _) => has_null_default || covers(field.ty),
                    CaseLabel::Pattern(pattern) if pattern.ty.is_error() => continue,
                    CaseLabel::Pattern(pattern) => {
                        has_default || unguarded.iter().any(|it| self.dominates(it, pattern))
                    }
                };
                if is_dominated {
                    self.error(span_of(label), Problem::DominatedLabel);
                }
                match label {
                    CaseLabel::Pattern(pattern) => unguarded.push(pattern),
                    CaseLabel::Default(_) => {
                        (has_default, has_null_default) = (true, case.labels.len() > 1)
                    }
                    _ => {}
                }
            }
            // A guarded pattern dominates only those that share its guard.
            if case.guard.as_ref().is_some_and(|guard| guard.constant.is_none()) {
                unguarded.truncate(before);
            }
        }
    }
}

fn key_of(constant: Constant) -> Option<Key> {
    match constant {
        // One that is too long for a class file is reported when it is written.
        Constant::String(text) if text.size() > 1 << 20 => Some(Key::Int(text.size() as i32)),
        Constant::String(text) => Some(Key::String(text.bytes())),
        _ => constant.as_int().map(Key::Int),
    }
}
