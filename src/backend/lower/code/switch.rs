//! Switches on numbers, enums and strings (JLS 14.11, 15.28), which all become one on an `int`.

use super::CodeLowerer;
use crate::backend::ir::{
    At, Case, Expr, ExprKind, MAX_UTF8_SIZE, MemberRef, Stmt, StmtKind, Switch, java_hash,
};
use crate::backend::lower::classes::helper::ordinal_of;
use crate::backend::lower::context::Context;
use crate::backend::lower::patterns::switch::PatternSwitch;
use crate::base::constant::Constant;
use crate::model::symbols::{Class, Flags, Type};
use crate::semantics::typed::{self, CaseLabel, JumpTarget, LocalId};
use clinit_grammar::{Position, Span};
use rustc_hash::FxHashMap;

/// Where a switch is in the source.
#[derive(Clone, Copy)]
pub struct SwitchSite {
    pub at: At,
    pub label: JumpTarget,
    pub end: Position,
    pub is_expression: bool,
}

impl SwitchSite {
    pub fn new(span: Span, is_expression: bool) -> SwitchSite {
        let (at, label) = (At(span.start), JumpTarget(span.start));
        SwitchSite { at, label, end: span.end - 1, is_expression }
    }

    pub fn switch(self, selector: Expr, cases: Vec<Case>) -> Switch {
        let (label, end) = (self.label, Some(self.end));
        Switch { label, selector, cases, is_restartable: false, contains_handler: false, end }
    }
}

/// A switch, after the statements that compute its selector.
pub struct PreparedSwitch {
    pub setup: Vec<Stmt>,
    pub switch: Switch,
}

impl PreparedSwitch {
    pub fn into_statement(mut self, site: SwitchSite) -> Stmt {
        let (at, end) = (site.at, (!self.switch.is_restartable).then_some(site.end));
        let switch = at.statement(StmtKind::Switch(Box::new(self.switch)));
        if self.setup.is_empty() {
            return switch;
        }
        self.setup.push(switch);
        at.block(self.setup, end)
    }
}

impl<'a> CodeLowerer<'a, '_> {
    pub fn switch_statement(&mut self, switch: &'a typed::Switch, span: Span) -> Stmt {
        let site = SwitchSite::new(span, false);
        if switch.cases.is_empty() && matches!(switch.selector.constant, Some(Constant::String(_)))
        {
            return site.at.statement(StmtKind::Empty);
        }
        let mut statement = self.switch(switch, site).into_statement(site);
        if switch.is_enhanced {
            statement.position = self.nest.stale.pattern.max(site.at.0);
        }
        statement
    }

    pub fn switch_expression(&mut self, switch: &'a typed::Switch, expr: &typed::Expr) -> Expr {
        let site = SwitchSite::new(expr.span, true);
        let ty = if expr.ty == Type::Null { self.cx.types.object() } else { expr.ty.erasure() };
        let outer = self.yielded.replace(ty);
        let PreparedSwitch { setup, switch } = self.switch(switch, site);
        self.yielded = outer;

        let at = if switch.is_restartable {
            At(self.nest.stale.pattern.max(site.at.0))
        } else {
            site.at
        };
        at.test_after(setup, site.at.expr(ExprKind::Switch(Box::new(switch)), ty))
    }

    fn switch(&mut self, switch: &'a typed::Switch, site: SwitchSite) -> PreparedSwitch {
        if switch.is_enhanced {
            return PatternSwitch::lower(self, switch, site);
        }
        let ty = self.cx.types.unboxed_or_same(switch.selector.ty).erasure();
        let before_selector = self.handlers;
        let selector = self.value_as(&switch.selector, ty);
        // A string is evaluated ahead of the switch.
        let handlers = if self.cx.types.is_string(ty) { self.handlers } else { before_selector };
        let cases = switch.cases.iter().map(|case| Case {
            values: Vec::new(),
            is_default: case.labels.iter().any(|label| matches!(label, CaseLabel::Default(_))),
            body: self.case_body(case, site),
        });
        let mut cases: Vec<_> = cases.collect();
        let (setup, selector) = match ty.class() {
            Some(class) if class.is_enum() => {
                (Vec::new(), self.number_constants(class, selector, switch, &mut cases, site.at))
            }
            Some(_) if cases.is_empty() => (Vec::new(), site.at.null_check(selector)),
            Some(_) => {
                let strings = number_labels(switch, &mut cases);
                let count = self.string_temporaries;
                self.string_temporaries += 2;
                let string = self.named_temporary(format_args!("s{count}$"), ty);
                let index = self.named_temporary(format_args!("tmp{}$", count + 1), Type::Int);
                site.index_of_string(selector, &strings, [string, index], self.cx)
            }
            None => {
                number_labels(switch, &mut cases);
                (Vec::new(), selector)
            }
        };
        if site.is_expression && !switch.has_default() {
            cases.insert(0, site.unmatched_case(self.cx));
        }
        let mut switch = site.switch(selector, cases);
        switch.contains_handler = self.handlers != handlers;
        if !ty.is_primitive() {
            switch.end = site.is_expression.then_some(site.at.0);
        }
        PreparedSwitch { setup, switch }
    }

    pub fn case_body(&mut self, case: &'a typed::Case, site: SwitchSite) -> Vec<Stmt> {
        for constant in case.labels.iter().filter_map(CaseLabel::constant) {
            // Only the classes that count as pruned remain.
            self.class.named_classes(constant, self.cx);
        }
        let mut body = self.statements(&case.body);
        if case.has_arrow && !site.is_expression {
            let at = At(body.last().and_then(Stmt::end).unwrap_or(case.span.end - 1));
            body.push(at.statement(StmtKind::Break(site.label)));
        }
        body
    }

    /// Gives the cases of a switch on an enum their values, and returns the selector. Ordinals are
    /// relied on only for an enum that is compiled with this class.
    fn number_constants(
        &mut self,
        class: &'static Class,
        selector: Expr,
        switch: &typed::Switch,
        cases: &mut [Case],
        at: At,
    ) -> Expr {
        let is_in_constant = self.class.symbol.superclass() == Some(class);
        let mut map = (class.top_level() != self.cx.top.class.symbol || is_in_constant)
            .then(|| self.nest.helpers.switch_map(class, self.cx, at));
        let constants =
            class.members().fields.iter().filter(|field| field.flags.contains(Flags::ENUM));
        let ordinals: FxHashMap<_, i32> =
            constants.copied().zip(0..).filter(|_| map.is_none()).collect();
        for (case, source) in cases.iter_mut().zip(&switch.cases) {
            for label in &source.labels {
                if let CaseLabel::EnumConstant(constant, _) = label {
                    let number = map.as_mut().map(|map| map.number(constant));
                    case.values.extend(number.or_else(|| ordinals.get(constant).copied()));
                }
            }
        }
        match map {
            Some(map) => map.entry(selector, at),
            None => ordinal_of(selector, class, at),
        }
    }
}

impl SwitchSite {
    /// An exhaustive switch can still miss, if a class has changed since it was compiled.
    pub fn unmatched_case(self, cx: Context) -> Case {
        let error = if cx.options.target >= 21 {
            cx.throw_match_exception(self.at.null(), self.at.null(), self.at)
        } else {
            cx.throw_new("java/lang/IncompatibleClassChangeError", "()V", Vec::new(), self.at)
        };
        Case { values: Vec::new(), is_default: true, body: vec![error] }
    }

    /// A switch on the hash code that finds `value` among `strings`, and then the variable `index`,
    /// which holds its number or -1.
    pub fn index_of_string(
        self,
        value: Expr,
        strings: &[(Constant, i32)],
        [string, index]: [LocalId; 2],
        cx: Context,
    ) -> (Vec<Stmt>, Expr) {
        let (at, ty) = (self.at, cx.types.string());
        let equals = MemberRef::library("java/lang/String", "equals", "(Ljava/lang/Object;)Z");
        let mut cases: Vec<Case> = Vec::new();
        let mut by_hash = FxHashMap::default();
        for &(constant, number) in strings {
            let hash = match constant {
                Constant::String(text) if text.size() <= MAX_UTF8_SIZE => java_hash(&text.bytes()),
                _ => 0,
            };
            let place = *by_hash.entry(hash).or_insert(cases.len());
            if place == cases.len() {
                cases.push(Case { values: vec![hash], ..Case::default() });
            }
            let both = vec![at.local(string, ty), at.constant(constant, ty)];
            let test = at.call(equals, both, Type::Boolean);
            let found = at.store(at.local(index, Type::Int), at.int(number));
            let earlier = cases[place].body.pop();
            cases[place].body.push(at.branch(test, found, earlier));
        }
        cases.iter_mut().for_each(|case| case.body.push(at.statement(StmtKind::Break(self.label))));
        let hash_code = MemberRef::library("java/lang/String", "hashCode", "()I");
        let hash = at.call(hash_code, vec![at.local(string, ty)], Type::Int);
        let search = at.statement(StmtKind::Switch(Box::new(self.switch(hash, cases))));
        let setup = vec![at.declare(string, value), at.declare(index, at.int(-1)), search];
        (setup, at.local(index, Type::Int))
    }
}

/// Gives the cases their values. A string's is the number of its label; those pairs are returned.
fn number_labels(switch: &typed::Switch, cases: &mut [Case]) -> Vec<(Constant, i32)> {
    let (mut numbers, mut strings) = (0.., Vec::new());
    for (case, source) in cases.iter_mut().zip(&switch.cases) {
        for (label, number) in source.labels.iter().zip(&mut numbers) {
            let Some(constant) = label.constant().and_then(|expr| expr.constant) else { continue };
            case.values
                .push(constant.as_int().unwrap_or_else(|| strings.push_mut((constant, number)).1));
        }
    }
    strings
}

/// Where a `break` that is added to a case is said to be.
pub fn end_of(case: &typed::Case) -> Position {
    use typed::StmtKind::{Block, Switch, Synchronized, Try};
    match case.body.last() {
        Some(typed::Stmt { kind: Block(_) | Switch(_) | Synchronized(..) | Try(_), span }) => {
            span.end - 1
        }
        Some(statement) => statement.span.start,
        None => case.span.start,
    }
}
