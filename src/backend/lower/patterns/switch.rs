//! Switches with patterns or `null` (JLS 14.11).
//!
//! A call site of `SwitchBootstraps` finds the first label, from a given index on, whose type or
//! constant fits. If that case's components or guard then fail, the search restarts after it.

use super::Binding;
use super::arms::{Action, Arm, Label, Restart, merge_arms};
use super::labels::{held_type, search_site, type_label};
use crate::backend::ir::{At, Case, Expr, ExprKind, PoolEntry, Stmt, StmtKind, Switch};
use crate::backend::lower::code::CodeLowerer;
use crate::backend::lower::code::switch::{PreparedSwitch, SwitchSite, end_of};
use crate::backend::lower::context::Context;
use crate::model::symbols::{Type, is_erased_subtype};
use crate::semantics::typed::{self, CaseLabel, JumpTarget, Pattern, PatternKind};
use clinit_grammar::Position;
use clinit_grammar::ast::BinaryOperator;

/// One level of switching: the switch in the source, or one on a component within it.
#[derive(Clone, Copy)]
pub struct PatternSwitch {
    /// The switch in the source, which `break` and `yield` leave.
    source: SwitchSite,
    site: SwitchSite,
    /// The one that opens the selector in the source, where the check for `null` is said to be.
    parenthesis: At,
    /// Where the switches on components are said to be.
    nested_at: At,
    /// Within such a switch, its first case: where deeper ones are said to be.
    first_case: Option<At>,
    /// The last case stands in for `default`.
    has_unconditional: bool,
}

impl PatternSwitch {
    pub fn lower<'a>(
        code: &mut CodeLowerer<'a, '_>,
        switch: &'a typed::Switch,
        site: SwitchSite,
    ) -> PreparedSwitch {
        let selector = code.typed_value(&switch.selector);
        let (cx, handlers) = (code.cx, code.handlers);
        let ty = if selector.ty == Type::Null {
            cx.types.object()
        } else {
            switch.selector.ty.erasure()
        };
        let arms = Vec::from_iter(switch.cases.iter().map(|case| Arm {
            labels: case.labels.iter().map(|label| Label::of(label, ty, code)).collect(),
            action: Action::Source(case),
            completes: !cx.tables.flow.abrupt.contains(&case.span),
            at: At(case.span.start),
        }));
        let last_completes = arms.last().is_some_and(|arm| arm.completes);
        let has_unconditional = arms.last().is_some_and(Arm::has_pattern)
            && switch.cases.iter().any(|case| is_unconditional(case, ty));
        let nested_at = position_of_nested_switches(switch, last_completes).map_or(site.at, At);
        let level = PatternSwitch {
            parenthesis: At(switch.selector.span.start),
            source: site,
            site,
            nested_at,
            first_case: None,
            has_unconditional,
        };
        let mut prepared = level.on_arms(code, selector, ty, arms);
        prepared.switch.contains_handler = code.handlers != handlers;
        prepared
    }

    fn on_arms<'a>(
        self,
        code: &mut CodeLowerer<'a, '_>,
        selector: Expr,
        ty: Type,
        arms: Vec<Arm<'a>>,
    ) -> PreparedSwitch {
        let (cx, at) = (code.cx, self.site.at);
        let arms = merge_arms(arms, &mut code.nest.variables);
        let labels = || arms.iter().flat_map(|arm| &arm.labels);
        let has_null = labels().any(|label| matches!(label, Label::Null));
        let has_default = labels().any(|label| matches!(label, Label::Default));
        let (declaration, value) = self.hold(code, selector, ty, has_null);
        let variable = code.pattern_temporary("index$", "", Type::Int);
        let (mut entries, mut cases, count) = (Vec::new(), Vec::new(), arms.len());
        let mut shapes: Vec<CaseShape> = Vec::new();
        for mut arm in arms {
            let mut case = number_labels(&arm.labels, &mut entries, value.ty, cx);
            if self.has_unconditional && !has_default && cases.len() + 1 == count {
                case.values.retain(|&value| value < 0);
                case.is_default = true;
            }
            let restart =
                Restart { switch: self.site.label, variable, index: entries.len() as i32 };
            // Falling into a case skips its test, which javac then leaves out if it cannot fail.
            if shapes.last().is_some_and(|shape| shape.falls_through) && arm.cannot_fail() {
                arm.labels.clear();
            }
            shapes.push(self.fill_case(code, &mut case, arm, &value, restart));
            cases.push(case);
        }
        if let (Some(last), Some(CaseShape { falls_through: true, end, .. })) =
            (cases.last_mut(), shapes.last())
        {
            last.body.push(end.statement(StmtKind::Break(self.source.label)));
        }
        skip_tests_when_falling_through(&mut cases, &shapes);
        if !has_default && !self.has_unconditional {
            cases.insert(0, self.site.unmatched_case(cx));
        }
        let search = search_site(value.ty, &entries);
        let search = ExprKind::InvokeDynamic(search, vec![value, at.local(variable, Type::Int)]);
        let switch =
            Switch { is_restartable: true, ..self.site.switch(at.expr(search, Type::Int), cases) };
        PreparedSwitch { setup: vec![declaration, at.declare(variable, at.int(0))], switch }
    }

    /// Declares a variable for the selector, and returns also what to use for it.
    fn hold(
        self,
        code: &mut CodeLowerer,
        selector: Expr,
        ty: Type,
        has_null: bool,
    ) -> (Stmt, Expr) {
        let (at, held, constant) = (self.site.at, held_type(ty, code.cx), selector.constant());
        let boxed_at = At(selector.position);
        let mut selector = code.cx.coerce(selector, ty, held, boxed_at);
        if !has_null && constant.is_none() {
            selector = self.parenthesis.null_check(selector);
        }
        code.nest.stale.note_null_check(&selector);
        let variable = code.pattern_temporary("selector", "$temp", held);
        // A constant selector is inlined wherever the variable has its type.
        let inlined = constant.filter(|_| held == ty).map(|constant| at.constant(constant, held));
        (at.declare(variable, selector), inlined.unwrap_or(at.local(variable, held)))
    }

    fn fill_case<'a>(
        self,
        code: &mut CodeLowerer<'a, '_>,
        case: &mut Case,
        arm: Arm<'a>,
        value: &Expr,
        restart: Restart,
    ) -> CaseShape {
        let has_pattern = arm.has_pattern();
        let Arm { labels, action, completes, at } = arm;
        let source = if let Action::Source(source) = action { Some(source) } else { None };
        let is_nested = matches!(action, Action::Nested(..));
        let is_inner = self.site.label != self.source.label;
        let resume_at =
            if is_inner || code.patterns.hoisted.is_none() { self.nested_at } else { at };
        let lower = |code: &mut CodeLowerer<'a, '_>| {
            let test =
                remaining_test(code, &labels, source.and_then(|case| case.guard.as_ref()), value);
            let test =
                test.filter(|(test, _)| test.as_boolean() != Some(true)).map(|(test, at)| {
                    let restart_at = if is_inner { self.nested_at } else { at };
                    let at =
                        if labels.iter().all(Label::declares_nothing) { restart_at } else { at };
                    at.branch(at.not(test), restart.statement(restart_at, restart_at), None)
                });
            let body = self.arm_body(code, action, [at, resume_at], restart);
            if source.is_some() && has_pattern {
                code.nest.stale.pattern = at.0;
            } else if is_nested {
                code.nest.stale.pattern = self.nested_at.0;
            }
            (test, body)
        };
        let ((test, body), hoisted) =
            if has_pattern { code.hoisting(lower) } else { (lower(code), Vec::new()) };
        case.body = code.declare_hoisted(&hoisted, at);
        let has_test = test.is_some();
        case.body.extend(test);
        let first_statement = case.body.len();
        case.body.extend(body);
        let falls_through = completes && source.is_some_and(|case| !case.has_arrow);
        let end = source.map_or(at, |source| At(end_of(source)));
        CaseShape { has_test, first_statement, falls_through, end }
    }

    fn arm_body<'a>(
        self,
        code: &mut CodeLowerer<'a, '_>,
        action: Action<'a>,
        [at, resume_at]: [At; 2],
        restart: Restart,
    ) -> Vec<Stmt> {
        let (test, mut arms) = match action {
            Action::Source(case) => return code.case_body(case, self.source),
            Action::Resume(outer, [advance, jump]) => return vec![outer.statement(advance, jump)],
            Action::Nested(test, arms) => (test, arms),
        };
        let first_case = self.first_case.or(Some(at));
        let at = self.first_case.unwrap_or(self.nested_at);
        let mut labels = vec![Label::Null, Label::Default];
        let mut has_unconditional = false;
        // Each pattern matches every value, and javac gives the label `null` to the last.
        if let Some(last) = arms.last_mut().filter(|_| test.ty.is_primitive()) {
            has_unconditional = last.tests_only_its_type();
            last.labels.insert(0, labels.remove(0));
        }
        if !has_unconditional {
            let action = Action::Resume(restart, [resume_at, at]);
            arms.push(Arm { labels, action, completes: false, at: self.nested_at });
        }
        // Each level has a variable of its own, so its number makes a label that no source has.
        let label = JumpTarget(u32::MAX - restart.variable.0);
        let site = SwitchSite { at, label, is_expression: false, ..self.site };
        let selector = code.component_value(&test);
        let nested = PatternSwitch { site, nested_at: at, first_case, has_unconditional, ..self };
        vec![nested.on_arms(code, selector, test.ty, arms).into_statement(site)]
    }
}

/// Adds the labels to those of the call site, and returns a case for what that answers to them.
fn number_labels(labels: &[Label], entries: &mut Vec<PoolEntry>, held: Type, cx: Context) -> Case {
    let mut case = Case::default();
    for label in labels {
        let index = entries.len() as i32;
        match label {
            Label::Null => case.values.push(-1),
            Label::Default => case.is_default = true,
            Label::Constant(entry) => entries.push(*entry),
            Label::Pattern(binding, _) => entries.push(type_label(binding.ty, held, cx)),
        }
        case.values.extend(index..entries.len() as i32);
    }
    case
}

/// What is left to test once the call site has chosen one of these labels.
fn remaining_test<'a>(
    code: &mut CodeLowerer<'a, '_>,
    labels: &[Label],
    guard: Option<&'a typed::Expr>,
    value: &Expr,
) -> Option<(Expr, At)> {
    let tests = labels.iter().filter_map(|label| {
        let Label::Pattern(binding @ Binding { ty, at, .. }, components) = label else {
            return None;
        };
        let mut matches = code.bind(*binding, value.clone());
        for component in components {
            matches = at.and(matches, code.component_test(component));
        }
        if labels.iter().any(|label| matches!(label, Label::Pattern(other, _) if other.ty != *ty)) {
            matches = at.and(at.instance_of(value.clone(), *ty), matches);
        }
        Some((matches, *at))
    });
    let (test, at) = tests.reduce(|(earlier, at), (next, _)| {
        (at.test(BinaryOperator::ConditionalOr, earlier, next), at)
    })?;
    let Some(guard) = guard else { return Some((test, at)) };
    Some((at.and(test, code.condition(guard)), at))
}

fn is_unconditional(case: &typed::Case, selector: Type) -> bool {
    let matches_all = |label: &CaseLabel| match label {
        CaseLabel::Pattern(Pattern { kind: PatternKind::Record(_), .. }) => false,
        CaseLabel::Pattern(pattern) => is_erased_subtype(selector, pattern.ty.erasure()),
        _ => false,
    };
    case.guard.as_ref().is_none_or(|guard| guard.constant.is_some())
        && case.labels.iter().any(matches_all)
}

/// javac takes the end of the last case, or else the last record pattern if that case has a colon
/// and cannot complete normally.
fn position_of_nested_switches(switch: &typed::Switch, last_completes: bool) -> Option<Position> {
    let last = switch.cases.last()?;
    if last.has_arrow || last_completes {
        return Some(end_of(last));
    }
    switch.cases.iter().flat_map(|case| &case.labels).rev().find_map(|label| match label {
        CaseLabel::Pattern(Pattern { kind: PatternKind::Record(_), span, .. }) => Some(span.start),
        _ => None,
    })
}

struct CaseShape {
    has_test: bool,
    /// Where its own statements start, after its variables and its test.
    first_statement: usize,
    falls_through: bool,
    end: At,
}

/// Falling into a case with a pattern must not test that pattern, so its statements are copied.
fn skip_tests_when_falling_through(cases: &mut [Case], shapes: &[CaseShape]) {
    for index in 1..cases.len() {
        if !shapes[index - 1].falls_through || !shapes[index].has_test {
            continue;
        }
        let mut copy = Vec::new();
        for (case, shape) in cases[index..].iter().zip(&shapes[index..]) {
            copy.extend_from_slice(&case.body[shape.first_statement..]);
            if !shape.falls_through {
                break;
            }
        }

        cases[index - 1].body.append(&mut copy);
    }
}
