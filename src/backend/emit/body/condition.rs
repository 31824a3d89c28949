//! Boolean expressions as jumps (`tests/cases/bytes/Conditions.java`).
//!
//! A condition is told for which value it is to jump, and falls through for the other. `!` only
//! changes that order. No `boolean` is computed on the way through `&&`, `||`, `?:` or a switch,
//! and an operand that a constant rules out leaves neither code nor an entry in the constant pool.

use super::BodyWriter;
use crate::backend::emit::assembler::{Jumps, Slot, Value};
use crate::backend::ir::{Conditional, Expr, ExprKind};
use crate::base::constant::Constant;
use crate::classfile::opcode as op;
use clinit_grammar::ast::{BinaryOperator, UnaryOperator};

#[derive(Clone, Copy)]
struct Goal<'a> {
    jump_when: bool,
    /// The first slots of the scopes that end just before the last test, the innermost first.
    scopes: &'a [Slot],
}

impl Goal<'_> {
    fn jump_when(value: bool) -> Self {
        Goal { jump_when: value, scopes: &[] }
    }
}

#[must_use]
struct Exits {
    jumps: Jumps,
    /// The other value is ruled out. What falls through is then yet to jump.
    is_certain: bool,
}

impl<'a> BodyWriter<'a, '_> {
    pub(super) fn jump_if(&mut self, condition: &'a Expr, when: bool) -> Jumps {
        let exits = self.test(condition, Goal::jump_when(when));
        self.take(exits)
    }

    /// Writes the code for each value that the condition can have, first that for `true`.
    pub(super) fn choose(&mut self, condition: &'a Expr, write: impl Fn(&mut Self, bool)) {
        let exits = self.test(condition, Goal::jump_when(false));
        let (can_hold, when_false) = (!exits.is_certain, self.take(exits));
        let mut to_end = Jumps::default();
        if can_hold {
            write(self, true);
            to_end = self.code.goto();
        }
        if !when_false.is_empty() {
            self.code.bind(when_false);
            write(self, false);
        }
        self.code.bind(to_end);
    }

    fn take(&mut self, exits: Exits) -> Jumps {
        if exits.is_certain { exits.jumps.and(self.code.goto()) } else { exits.jumps }
    }

    fn test(&mut self, expr: &'a Expr, goal: Goal) -> Exits {
        if let Some(constant) = self.inlined(expr) {
            return self.known(constant.as_boolean() == Some(true), goal);
        }
        let opcode = match &expr.kind {
            ExprKind::Unary(UnaryOperator::Not, operand) => {
                return self.test(operand, Goal { jump_when: !goal.jump_when, ..goal });
            }
            ExprKind::Binary(BinaryOperator::ConditionalAnd, left, right) => {
                return self.short_circuit(left, false, right, goal);
            }
            ExprKind::Binary(BinaryOperator::ConditionalOr, left, right) => {
                return self.short_circuit(left, true, right, goal);
            }
            ExprKind::Conditional(conditional) => return self.test_either(conditional, goal),
            ExprKind::Switch(switch) => {
                let outcomes = self.switch_expression(switch, None);
                let exits = self.known(true, goal);
                return self.merge(exits, outcomes, goal);
            }
            ExprKind::Let(binding) if binding.is_test => {
                self.code.land_jumps();
                let scopes = &[&[self.code.next_slot()], goal.scopes].concat();
                self.statements(&binding.statements);
                return self.test(&binding.value, Goal { scopes, ..goal });
            }
            ExprKind::Binary(operator, left, right) if let Some(relation) = relation(*operator) => {
                self.compare(left, relation, right)
            }
            _ => {
                self.value(expr);
                op::IFNE
            }
        };
        self.end_scopes(goal);
        Exits { jumps: self.code.branch(opcode, goal.jump_when), is_certain: false }
    }

    fn end_scopes(&mut self, goal: Goal) {
        goal.scopes.iter().for_each(|&first| self.code.release_slots(first));
    }

    fn known(&mut self, value: bool, goal: Goal) -> Exits {
        self.end_scopes(goal);
        Exits { jumps: Jumps::default(), is_certain: value == goal.jump_when }
    }

    /// Adds earlier jumps to the `exits` of the last test. Those for the other value land after it.
    fn merge(&mut self, exits: Exits, mut earlier: Outcomes, goal: Goal) -> Exits {
        let exits = Exits { jumps: earlier.take(goal.jump_when).and(exits.jumps), ..exits };
        let passing = earlier.take(!goal.jump_when);
        if passing.is_empty() {
            return exits;
        }
        let jumps = self.take(exits);
        self.code.bind(passing);
        Exits { jumps, is_certain: false }
    }

    /// If `left` has the value `deciding`, so has the whole.
    fn short_circuit(
        &mut self,
        left: &'a Expr,
        deciding: bool,
        right: &'a Expr,
        goal: Goal,
    ) -> Exits {
        let Exits { jumps, is_certain } = self.test(left, Goal::jump_when(deciding));
        let exits = if is_certain { self.known(deciding, goal) } else { self.test(right, goal) };
        let mut earlier = Outcomes::default();
        earlier.add(deciding, jumps);
        self.merge(exits, earlier, goal)
    }

    fn test_either(&mut self, conditional: &'a Conditional, goal: Goal) -> Exits {
        let choice = self.test(&conditional.condition, Goal::jump_when(false));
        let (can_hold, to_otherwise) = (!choice.is_certain, self.take(choice));
        let mut earlier = Outcomes::default();
        if can_hold && to_otherwise.is_empty() {
            return self.test(&conditional.then, goal);
        } else if can_hold {
            earlier.add(false, self.jump_if(&conditional.then, false));
            earlier.add(true, self.code.goto());
        }
        self.code.bind(to_otherwise);
        let exits = self.test(&conditional.otherwise, goal);
        self.merge(exits, earlier, goal)
    }

    /// Returns the `if` instruction that tests the result. Zero and `null` on the right need no code.
    fn compare(&mut self, left: &'a Expr, relation: u8, right: &'a Expr) -> u8 {
        self.value(left);
        let is_zero = right.as_boolean() == Some(false)
            || right.constant().and_then(Constant::as_int) == Some(0);
        // NaN must fail the test, so it compares as greater for `<` and `<=`.
        let nan_is_greater = u8::from(matches!(relation, 2 | 5));
        let (comparison, equality) = match Value::from(left.ty) {
            Value::Int if is_zero => return op::IFEQ + relation,
            Value::Int => (None, op::IF_ICMPEQ),
            Value::Long => (Some(op::LCMP), op::IFEQ),
            Value::Float => (Some(op::FCMPL + nan_is_greater), op::IFEQ),
            Value::Double => (Some(op::DCMPL + nan_is_greater), op::IFEQ),
            _ if matches!(right.kind, ExprKind::Null) => return op::IFNULL + relation,
            _ => (None, op::IF_ACMPEQ),
        };
        self.value(right);
        if let Some(comparison) = comparison {
            self.code.emit(comparison, &[], 2, Value::Int);
        }
        equality + relation
    }
}

/// Jumps by the value that they have found a condition to have.
#[derive(Default)]
pub(super) struct Outcomes([Jumps; 2]);

impl Outcomes {
    pub fn add(&mut self, value: bool, jumps: Jumps) {
        self.0[usize::from(value)].add(jumps);
    }

    fn take(&mut self, value: bool) -> Jumps {
        std::mem::take(&mut self.0[usize::from(value)])
    }
}

/// Whether only jumps can compute this operator.
pub(super) fn is_test(operator: BinaryOperator) -> bool {
    matches!(operator, BinaryOperator::ConditionalAnd | BinaryOperator::ConditionalOr)
        || relation(operator).is_some()
}

/// How far a comparison's opcode is from that for `==`.
fn relation(operator: BinaryOperator) -> Option<u8> {
    use BinaryOperator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    let relations = [Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual];
    relations.iter().position(|&relation| relation == operator).map(|index| index as u8)
}
