//! Switch statements and expressions (JLS 14.11 and 15.28).

use super::fill_results;
use super::jump::JumpKind;
use super::switch_labels::Labels;
use crate::base::constant::Constant;
use crate::model::constant_folding::evaluate_constant;
use crate::model::symbols::Type;
use crate::semantics::check::Checker;
use crate::semantics::check::expression::{Poly, typed};
use crate::semantics::check::problem::{ExpressionProblem, StatementProblem};
use crate::semantics::typed::{
    Case, CaseLabel, Expr, ExprKind, JumpTarget, Stmt, StmtKind, Switch,
};
use clinit_grammar::Feature;
use clinit_grammar::Span;
use clinit_grammar::ast::{self, CaseBody};

pub struct PendingSwitch {
    pub syntax: &'static ast::Expr,
    switch: Switch,
    pub results: Vec<Poly>,
}

impl Checker {
    pub(super) fn switch_statement(
        &mut self,
        span: Span,
        syntax: &'static ast::Switch,
    ) -> StmtKind {
        StmtKind::Switch(Box::new(self.switch(span, syntax, JumpKind::Switch).0))
    }

    pub fn switch_expression(
        &mut self,
        syntax: &'static ast::Expr,
        written: &'static ast::Switch,
    ) -> Poly {
        let (switch, results) = self.switch(syntax.span, written, JumpKind::SwitchExpression);
        if written.cases.is_empty() {
            self.error(syntax, StatementProblem::EmptySwitchExpression);
        } else if results.is_empty() {
            self.error(syntax, StatementProblem::NoResults);
        }
        Poly::Switch(Box::new(PendingSwitch { syntax, switch, results }))
    }

    pub fn finish_switch(&mut self, pending: PendingSwitch, target: Option<Type>) -> Expr {
        let PendingSwitch { syntax, mut switch, results } = pending;
        let mut results: Vec<_> =
            results.into_iter().map(|it| Some(self.finish_alternative(it, target))).collect();
        let ty = target.unwrap_or_else(|| {
            self.common_type(&mut results.iter_mut().flatten().collect::<Vec<_>>())
        });
        for case in &mut switch.cases {
            fill_results(&mut case.body, Some(JumpTarget(syntax.span.start)), &mut results);
        }
        typed(syntax, ExprKind::Switch(Box::new(switch)), ty)
    }

    fn switch(
        &mut self,
        span: Span,
        syntax: &'static ast::Switch,
        kind: JumpKind,
    ) -> (Switch, Vec<Poly>) {
        self.nested_code_count += 1;
        let selector = self.value(&syntax.selector);
        let mut labels = Labels::new(&self.types, self.types.without_capture(selector.ty));
        if labels.selector.is_primitive() && !labels.takes_constants {
            self.error(&selector, ExpressionProblem::PrimitivePatterns);
        }
        let has_arrow = |case: &ast::Case| !matches!(case.body, CaseBody::Statements(_));
        if let Some(pair) =
            syntax.cases.windows(2).find(|it| has_arrow(&it[0]) != has_arrow(&it[1]))
        {
            self.error(pair[1].span, StatementProblem::MixedCaseKinds);
        }
        let (cases, results): (Vec<Case>, _) = self.with_jump_target(span, kind, |this| {
            this.scoped(|this| {
                syntax.cases.iter().map(|case| this.case(case, kind, &mut labels)).collect()
            })
        });
        let is_new =
            |label: &CaseLabel| matches!(label, CaseLabel::Null(_) | CaseLabel::Pattern(_));
        let is_enhanced = cases.iter().flat_map(|case| &case.labels).any(is_new)
            || !labels.takes_constants && labels.enum_class.is_none();
        if is_enhanced && !labels.selector.is_error() {
            let mut all = cases.iter().flat_map(|case| &case.labels);
            match all.find(|label| matches!(label, CaseLabel::Null(_))) {
                Some(&CaseLabel::Null(span)) => self.require(span, Feature::NullCases),
                _ => self.require(&selector, Feature::SwitchPatterns),
            }
            self.check_case_structure(syntax.cases, &cases);
            self.check_dominance(&cases);
        }
        if !is_enhanced
            && let Some(class) = labels.enum_class
            && !self.env.scope.viewer().can_access_class(class)
        {
            self.error(&selector, StatementProblem::InaccessibleEnum);
        }
        (Switch { selector, cases, is_enhanced }, results)
    }

    fn case(&mut self, syntax: &'static ast::Case, kind: JumpKind, seen: &mut Labels) -> Case {
        let outside = self.env.scope;
        let is_always_true = |guard| {
            matches!(evaluate_constant(&self.types, outside, guard), Some(Constant::Boolean(true)))
        };
        let is_guarded = syntax.guard.is_some_and(|guard| !is_always_true(guard));
        let labels =
            syntax.labels.iter().filter_map(|&it| self.case_label(it, is_guarded, seen)).collect();
        let guard = syntax.guard.map(|guard| {
            let guard = self.condition(guard);
            if let Some(Constant::Boolean(false)) = guard.constant {
                self.error(&guard, StatementProblem::FalseGuard);
            }
            self.introduce_bindings(&guard, true);
            guard
        });
        let body = match syntax.body {
            CaseBody::Statements(statements) => self.statements(statements),
            CaseBody::Statement(statement) => vec![self.statement(statement)],
            CaseBody::Expression(value) => {
                let kind = match kind {
                    JumpKind::SwitchExpression => self.yield_statement(value.span, value),
                    _ => self.expression_statement(value),
                };
                vec![Stmt { kind, span: value.span }]
            }
        };
        // Local variables reach into the later cases, and pattern variables do not.
        self.env.scope = outside;
        for statement in &body {
            if let StmtKind::Variable(id, _) = statement.kind {
                self.bring_into_scope(id);
            }
        }
        let has_arrow = !matches!(syntax.body, CaseBody::Statements(_));
        Case { labels, guard, body, has_arrow, span: syntax.span }
    }
}
