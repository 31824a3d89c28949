//! Patterns (JLS 14.30), and the scope of their variables (6.3.1).

use crate::model::lookup::Entry;
use crate::model::symbols::{Targets, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::problem::StatementProblem;
use crate::semantics::lint::TypeRole;
use crate::semantics::rules::Host;
use crate::semantics::typed::{
    ComponentPattern, Expr, ExprKind, LocalId, LocalKind, Pattern, PatternKind,
};
use clinit_grammar::ast::{self, BinaryOperator, UnaryOperator};
use clinit_grammar::names;

pub(super) fn pattern_variables(pattern: &Pattern, found: &mut Vec<LocalId>) {
    match &pattern.kind {
        PatternKind::Type(id) => found.push(*id),
        PatternKind::Record(components) => {
            components.iter().for_each(|it| pattern_variables(&it.pattern, found))
        }
        PatternKind::MatchAll => {}
    }
}

/// The variables that `condition` introduces when it has the value `when`.
fn bindings(condition: &Expr, when: bool, found: &mut Vec<LocalId>) {
    let joining = if when { BinaryOperator::ConditionalAnd } else { BinaryOperator::ConditionalOr };
    match &condition.kind {
        ExprKind::Parenthesized(inner) => bindings(inner, when, found),
        ExprKind::Unary(UnaryOperator::Not, operand) => bindings(operand, !when, found),
        ExprKind::Binary(binary) if binary.operator == joining => {
            bindings(&binary.left, when, found);
            bindings(&binary.right, when, found);
        }
        ExprKind::Matches(_, pattern) if when => pattern_variables(pattern, found),
        _ => {}
    }
}

impl Checker {
    pub fn introduce_bindings(&mut self, condition: &Expr, when: bool) {
        let mut found = Vec::new();
        bindings(condition, when, &mut found);
        for id in found {
            let local = self.tables[id];
            let clashes = |entry: &Entry| match *entry {
                Entry::Local(name, other, _) => name == local.name && other != id,
                _ => false,
            };
            if self.env.scope.block_entries().any(clashes) {
                self.report_duplicate_local(local.span, "variable", local.name.to_string());
            }
            self.bring_into_scope(id);
        }
    }

    /// For variables that stay in scope after a statement (JLS 6.3.2).
    pub(super) fn introduce_after(&mut self, statement: &ast::Stmt, condition: &Expr, when: bool) {
        self.introduce_bindings(condition, when);
        bindings(condition, when, self.tables.introduced.entry(statement.span.start).or_default());
    }

    /// No name may be introduced by two operands, each when it has the given value (JLS 6.3.1).
    /// Returns whether that holds.
    pub fn reject_shared_bindings(
        &mut self,
        syntax: &ast::Expr,
        operands: [(&Expr, bool); 2],
    ) -> bool {
        let [first, second] = operands.map(|(operand, when)| {
            let mut found = Vec::new();
            bindings(operand, when, &mut found);
            found.into_iter().map(|id| self.tables[id].name).collect::<Vec<_>>()
        });
        let is_shared =
            first.iter().any(|&name| name != names::UNDERSCORE && second.contains(&name));
        if is_shared {
            self.error(syntax, StatementProblem::RedefinedBinding);
        }
        !is_shared
    }

    /// Its variables come into scope. `target` is the type of the value that it is matched against.
    pub fn pattern(&mut self, syntax: &'static ast::Pattern, target: Type) -> Pattern {
        let (kind, ty) = match syntax.kind {
            ast::PatternKind::MatchAll => (PatternKind::MatchAll, target),
            ast::PatternKind::Type(variable) => {
                let ty = self.variable_type(variable).unwrap_or_else(|| {
                    // Unlike that of a loop or a lambda, this `var` takes no type annotations.
                    let written = variable.modifiers.annotations;
                    self.annotations().on_declaration(written, Targets::LOCAL_VARIABLE);
                    target
                });
                self.binding_count += 1;
                (PatternKind::Type(self.declare_local(variable, ty, LocalKind::Binding)), ty)
            }
            ast::PatternKind::Record(written, nested) => {
                let ty = self.record_pattern_type(syntax, written, target);
                (PatternKind::Record(self.component_patterns(syntax, ty, nested)), ty)
            }
        };
        Pattern { kind, ty, span: syntax.span }
    }

    fn record_pattern_type(
        &mut self,
        syntax: &ast::Pattern,
        written: &'static ast::TypeRef,
        target: Type,
    ) -> Type {
        match self.type_as(written, TypeRole::Qualifier) {
            Type::Class(ty) if ty.class.is_record() && ty.is_raw() => {
                let implied = self.types.implied_parameterization(target, ty.class);
                if target.is_class(ty.class) {
                    self.lint().on_raw_inference(written, target);
                }
                self.types.upward_projection(Type::Class(implied.unwrap_or(ty)))
            }
            ty if ty.is_error() || ty.class().is_some_and(|class| class.is_record()) => ty,
            other => self.fail(syntax.span, StatementProblem::NotARecord(other)),
        }
    }

    fn component_patterns(
        &mut self,
        syntax: &ast::Pattern,
        record: Type,
        nested: &'static [ast::Pattern],
    ) -> Vec<ComponentPattern> {
        let members = record.class().map(|class| class.members());
        let fields = members.map_or(&[][..], |members| members.components);
        let site = self.types.capture(record);
        let mut checked = Vec::new();
        for (index, written) in nested.iter().enumerate() {
            let field = fields.get(index);
            let ty = field.map_or(Type::ERROR, |it| {
                self.types.upward_projection(self.types.field_type(site, it))
            });
            let pattern = self.pattern(written, ty);
            self.check_type_test(written.span.into(), ty, pattern.ty);
            let accessors =
                members.zip(field).map(|(members, field)| members.methods_named(field.name));
            let accessor = accessors.and_then(|all| all.iter().find(|it| it.parameters.is_empty()));
            checked.extend(accessor.map(|&accessor| ComponentPattern { accessor, ty, pattern }));
        }
        if !record.is_error() && fields.len() != nested.len() {
            self.error(syntax.span, StatementProblem::ComponentCount(fields.len(), nested.len()));
        }
        checked
    }

    /// JLS 14.30.3
    pub(super) fn dominates(&self, first: &Pattern, second: &Pattern) -> bool {
        let erase = |ty: Type| self.types.boxed(ty).erasure();
        self.types.is_subtype(erase(second.ty), erase(first.ty))
            && match (&first.kind, &second.kind) {
                (PatternKind::Record(first), PatternKind::Record(second)) => {
                    first.iter().zip(second).all(|(a, b)| self.dominates(&a.pattern, &b.pattern))
                }
                (PatternKind::Record(_), _) => false,
                _ => true,
            }
    }
}
