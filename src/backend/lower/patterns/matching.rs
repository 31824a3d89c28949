//! The test of a value against a pattern, and where the pattern's variables are declared.

use super::{Binding, ComponentTest, PatternState};
use crate::backend::ir::{At, Block, Expr, ExprKind, MemberRef, Stmt, StmtKind};
use crate::backend::javac_order::dropped::patterns_in;
use crate::backend::lower::code::CodeLowerer;
use crate::backend::lower::code::conversion::cast_if_needed;
use crate::model::symbols::{Type, is_erased_subtype};
use crate::semantics::typed::{self, ExprKind as Typed, LocalId, Pattern, PatternKind};
use clinit_grammar::names;

impl<'a> CodeLowerer<'a, '_> {
    /// Runs `lower`, and returns the pattern variables that its caller has to declare.
    pub fn hoisting<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> (T, Vec<LocalId>) {
        if self.patterns.hoisted.is_some() {
            return (lower(self), Vec::new());
        }
        self.patterns.hoisted = Some(Vec::new());
        let lowered = lower(self);
        (lowered, self.patterns.hoisted.take().unwrap_or_default())
    }

    #[inline]
    pub fn with_bindings(&mut self, at: At, lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let (value, hoisted) = self.hoisting(lower);
        if hoisted.is_empty() {
            return value;
        }
        self.nest.stale.pattern = at.0;
        at.after(declarations(hoisted.into_iter().rev(), at), value)
    }

    pub fn with_statement_bindings(
        &mut self,
        statement: &typed::Stmt,
        lower: impl FnOnce(&mut Self) -> Stmt,
    ) -> Stmt {
        let introduced = self.cx.tables.introduced.get(&statement.span.start);
        self.patterns.introduced.extend(introduced.into_iter().flatten());
        let (lowered, hoisted) = self.hoisting(lower);
        if hoisted.is_empty() {
            return lowered;
        }
        let at = At(statement.span.start);
        self.nest.stale.pattern = at.0;
        let mut statements = self.declare_hoisted(&hoisted, at);
        if statements.is_empty() {
            return lowered;
        }

        statements.push(lowered);
        at.block(statements, None)
    }

    /// Returns the declarations, except for variables that outlast their statement. Those go
    /// directly into the block around it.
    pub fn declare_hoisted(&mut self, hoisted: &[LocalId], at: At) -> Vec<Stmt> {
        let PatternState { introduced, unnamed, .. } = &self.patterns;
        let named = hoisted.iter().filter(|variable| !unnamed.contains(variable));
        let (lasting, local): (Vec<_>, Vec<_>) =
            named.partition(|variable| introduced.contains(*variable));
        self.preceding.extend(declarations(lasting, at));
        declarations(local, at)
    }

    /// Returns the variable, unless it is unnamed.
    pub fn hoist(&mut self, binding: Binding) -> Option<LocalId> {
        let variable = binding.variable.unwrap_or_else(|| {
            let unnamed = self.nest.variables.temporary(binding.ty);
            self.patterns.unnamed.insert(unnamed);
            unnamed
        });
        self.patterns.hoisted.get_or_insert_default().push(variable);
        binding.variable
    }

    /// The patterns in code that a constant condition drops keep their slots.
    pub fn hoist_dropped(&mut self, dropped: &typed::Expr) {
        for pattern in patterns_in(dropped) {
            let (binding, components) = self.flatten(pattern);
            self.hoist(binding);
            for component in components.iter().filter(|component| component.has_type) {
                self.hoist(component.binding);
            }
        }
    }

    pub fn pattern_temporary(&mut self, prefix: &str, suffix: &str, ty: Type) -> LocalId {
        let number = self.patterns.temporaries;
        self.patterns.temporaries += 1;
        self.named_temporary(format_args!("{prefix}{number}{suffix}"), ty)
    }

    /// `operand instanceof pattern`
    pub fn matches(&mut self, operand: &'a typed::Expr, pattern: &Pattern, at: At) -> Expr {
        let variable = self.matched_variable(operand.without_parentheses());
        let bindings_at = if variable.is_some() { last_tested(pattern) } else { at };
        self.with_bindings(bindings_at, |this| {
            let value = match variable {
                Some(variable) => {
                    this.variable(variable, At(operand.without_parentheses().position))
                }
                None => this.value(operand),
            };
            let (binding, components) = this.flatten(pattern);
            let (setup, value) = this.reusable(value, variable.is_some(), at);
            let test = this.type_test(value, binding, false, at);
            let test = components
                .iter()
                .fold(test, |test, component| at.and(test, this.component_test(component)));
            at.test_after(setup, test)
        })
    }

    /// A variable needs no temporary. javac reads even a constant one, and where that has no slot
    /// it reads another variable by mistake.
    fn matched_variable(&self, operand: &typed::Expr) -> Option<LocalId> {
        let Typed::Local(variable) = operand.kind else { return None };
        (operand.constant.is_none() || self.constants.contains(&variable)).then_some(variable)
    }

    /// All components of a record are fetched before those of the records within it.
    pub fn flatten(&mut self, pattern: &Pattern) -> (Binding, Vec<ComponentTest>) {
        let (ty, at) = (pattern.ty.erasure(), At(pattern.span.start));
        let components = match &pattern.kind {
            PatternKind::Record(components) => components,
            PatternKind::Type(variable) if self.cx.tables[*variable].name != names::UNDERSCORE => {
                return (Binding { variable: Some(*variable), ty, at }, Vec::new());
            }
            _ => return (Binding { variable: None, ty, at }, Vec::new()),
        };
        let record = Binding { variable: Some(self.pattern_temporary("$b$", "", ty)), ty, at };
        let (mut tests, mut nested) = (Vec::new(), Vec::new());
        for component in components {
            let (binding, mut within) = self.flatten(&component.pattern);
            let ty = component.ty.erasure();
            let is_total = !matches!(component.pattern.kind, PatternKind::Record(_))
                && is_erased_subtype(ty, binding.ty);
            tests.push(ComponentTest {
                record,
                accessor: component.accessor,
                ty,
                binding,
                is_total,
                has_type: !matches!(component.pattern.kind, PatternKind::MatchAll),
            });
            nested.append(&mut within);
        }
        tests.append(&mut nested);
        (record, tests)
    }

    pub fn component_value(&mut self, test: &ComponentTest) -> Expr {
        let Binding { variable, ty, at } = test.record;
        let variable = variable.map(|variable| self.nest.variables.resolve(variable));
        let record = variable.map_or(at.null(), |variable| at.local(variable, ty));
        let accessor = self.nest.method_ref(test.accessor, ty, at);
        let result = test.accessor.result.erasure();
        let value = match &mut self.patterns.deconstructs {
            Some(deconstructs) => {
                *deconstructs = true;
                at.expr(ExprKind::Deconstruct(accessor, Box::new(record)), result)
            }
            // As with javac, what an accessor throws in a field's initializer is not wrapped.
            None => at.call(accessor, vec![record], result),
        };
        cast_if_needed(value, test.ty)
    }

    pub fn component_test(&mut self, test: &ComponentTest) -> Expr {
        let value = self.component_value(test);
        let at = test.record.at;
        let (setup, value) = self.reusable(value, false, at);
        if !test.has_type {
            self.nest.stale.pattern = test.binding.at.0;
            return at.test_after(setup, at.boolean(true));
        }
        at.test_after(setup, self.type_test(value, test.binding, test.is_total, at))
    }

    /// Puts a value into a temporary, unless it is a variable.
    fn reusable(&mut self, value: Expr, is_variable: bool, at: At) -> (Vec<Stmt>, Expr) {
        if is_variable {
            return (Vec::new(), value);
        }
        let temporary = self.pattern_temporary("patt", "$temp", value.ty);
        let read = match value.constant() {
            Some(constant) => at.constant(constant, value.ty),
            None => self.local(temporary, at),
        };
        (vec![at.declare(temporary, value)], read)
    }

    fn type_test(&mut self, value: Expr, binding: Binding, is_total: bool, at: At) -> Expr {
        let test = if binding.ty.is_primitive() {
            let at = if binding.variable.is_some() { binding.at } else { at };
            let effects = vec![at.declare(self.named_temporary("tmp0$", value.ty), value.clone())];
            at.after(effects, at.boolean(true))
        } else if is_total {
            at.boolean(true)
        } else {
            at.instance_of(value.clone(), binding.ty)
        };
        at.and(test, self.bind(binding, value))
    }

    /// Assigns the variable, and is `true`.
    pub fn bind(&mut self, binding: Binding, value: Expr) -> Expr {
        let Binding { ty, at, .. } = binding;
        self.nest.stale.pattern = at.0;
        let Some(variable) = self.hoist(binding) else { return at.boolean(true) };
        let value = match value.ty {
            same if same == ty => value,
            boxed if ty.is_primitive() => self.cx.coerce(value, boxed, ty, at),
            _ => at.cast(value, ty),
        };
        at.test_after(vec![at.store(at.local(variable, ty), value)], at.boolean(true))
    }

    /// A block that wraps what the accessors of its record patterns throw (JLS 14.30.2).
    pub fn guarded_block(&mut self, block: &'a typed::Block) -> Block {
        self.guarded(|this| this.block(&block.statements, block.span))
    }

    pub fn guarded(&mut self, lower: impl FnOnce(&mut Self) -> Block) -> Block {
        let outer = self.patterns.deconstructs.replace(false);
        let mut block = lower(self);
        if std::mem::replace(&mut self.patterns.deconstructs, outer) == Some(true) {
            let (at, throwable) =
                (At(self.nest.stale.pattern), self.cx.types.known.throwable.erasure());
            let parameter = self.nest.variables.temporary(throwable);
            let cause = at.local(parameter, throwable);
            let to_string =
                MemberRef::library("java/lang/Throwable", "toString", "()Ljava/lang/String;");
            let message = at.call(to_string, vec![cause.clone()], self.cx.types.string());
            let rethrow = self.cx.throw_match_exception(message, cause, at);
            block.match_handler = Some(Box::new(at.catch(throwable, parameter, vec![rethrow])));
        }
        block
    }
}

/// The record pattern whose components are fetched last, or else the pattern itself.
fn last_tested(pattern: &Pattern) -> At {
    let is_deconstructed = |inner: &&Pattern| match &inner.kind {
        PatternKind::Record(components) => !components.is_empty(),
        _ => false,
    };
    let inner = match &pattern.kind {
        PatternKind::Record(components) => {
            components.iter().map(|component| &component.pattern).rfind(is_deconstructed)
        }
        _ => None,
    };
    inner.map_or(At(pattern.span.start), last_tested)
}

fn declarations(variables: impl IntoIterator<Item = LocalId>, at: At) -> Vec<Stmt> {
    variables.into_iter().map(|variable| at.statement(StmtKind::Variable(variable, None))).collect()
}
