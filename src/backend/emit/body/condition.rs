//! Boolean expressions as jumps.

use super::BodyWriter;
use super::operand::Operand;
use crate::backend::emit::assembler::{Jumps, Test, Value};
use crate::backend::ir::{Conditional, Expr, ExprKind, Let};
use crate::base::constant::Constant;
use crate::classfile::opcode as op;
use crate::model::symbols::Type;
use clinit_grammar::ast::BinaryOperator;

/// A condition whose last test has its operands on the stack, and has not yet jumped.
#[must_use]
pub(super) struct Condition {
    /// Holds when the condition does.
    pub test: Test,
    pub when_true: Jumps,
    pub when_false: Jumps,
}

impl From<Test> for Condition {
    fn from(test: Test) -> Condition {
        Condition { test, when_true: Jumps::default(), when_false: Jumps::default() }
    }
}

impl Condition {
    pub fn negated(self) -> Condition {
        let test = self.test.negated();
        Condition { test, when_true: self.when_false, when_false: self.when_true }
    }

    fn is_false(&self) -> bool {
        self.test == Test::Never && self.when_true.is_empty()
    }
}

impl<'a> BodyWriter<'a, '_> {
    pub(super) fn condition(&mut self, expr: &'a Expr) -> Condition {
        match &expr.kind {
            ExprKind::Conditional(conditional) => return self.choose_condition(conditional),
            ExprKind::Switch(switch) => return self.switch_condition(switch),
            ExprKind::Let(binding) if binding.is_test => return self.let_condition(binding),
            _ => {}
        }
        match self.operand(expr) {
            Operand::Condition(condition) => condition,
            Operand::Constant(Constant::Boolean(true), _) => Test::Always.into(),
            Operand::Constant(Constant::Boolean(false), _) => Test::Never.into(),
            operand => {
                self.load(operand);
                Test::If(op::IFNE).into()
            }
        }
    }

    /// Goes on where the condition holds. Returns the jumps taken where it does not, and whether
    /// it can hold at all.
    pub(super) fn continue_if(&mut self, condition: Condition) -> (Jumps, bool) {
        let can_hold = !condition.is_false();
        let when_false = condition.when_false.and(self.code.jump(condition.test.negated()));
        self.code.bind(condition.when_true);
        (when_false, can_hold)
    }

    pub(super) fn load_condition(&mut self, condition: Condition) {
        let (when_false, can_hold) = self.continue_if(condition);
        let mut to_end = Jumps::default();
        if can_hold {
            self.code.push_int(1, self.pool);
            to_end = self.code.goto();
        }
        if !when_false.is_empty() {
            self.code.bind(when_false);
            self.code.push_int(0, self.pool);
        }
        self.code.bind(to_end);
    }

    /// `&&`, or `||` as its mirror image.
    pub(super) fn short_circuit(
        &mut self,
        is_and: bool,
        left: &'a Expr,
        right: &'a Expr,
    ) -> Condition {
        let as_and = |condition: Condition| if is_and { condition } else { condition.negated() };
        let left = as_and(self.condition(left));
        if left.is_false() {
            return as_and(left);
        }
        let decided = self.continue_if(left).0;
        let mut right = as_and(self.condition(right));
        right.when_false = decided.and(right.when_false);
        as_and(right)
    }

    fn choose_condition(&mut self, conditional: &'a Conditional) -> Condition {
        let condition = self.condition(&conditional.condition);
        let (to_second, can_hold) = self.continue_if(condition);
        if !can_hold {
            self.code.bind(to_second);
            return self.condition(&conditional.otherwise);
        }
        let first = self.condition(&conditional.then);
        if to_second.is_empty() {
            return first;
        }
        let when_false = self.continue_if(first).0;
        let when_true = self.code.goto();
        self.code.bind(to_second);
        let second = self.condition(&conditional.otherwise);
        Condition {
            test: second.test,
            when_true: when_true.and(second.when_true),
            when_false: when_false.and(second.when_false),
        }
    }

    fn let_condition(&mut self, binding: &'a Let) -> Condition {
        self.code.land_jumps();
        let first_slot = self.code.next_slot();
        self.statements(&binding.statements);
        let mut condition = self.condition(&binding.value);
        self.code.release_slots(first_slot);
        condition.when_true.forget_slots_from(first_slot);
        condition.when_false.forget_slots_from(first_slot);
        condition
    }

    /// The left operand is on the stack. `relation` counts from `==` in the order of the opcodes.
    pub(super) fn compare(&mut self, relation: u8, ty: Type, right: &'a Expr) -> Condition {
        let is_zero = matches!(right.constant(), Some(Constant::Boolean(false)))
            || right.constant().and_then(Constant::as_int) == Some(0);
        // NaN must fail the test, so it compares as greater for `<` and `<=`.
        let nan_is_greater = u8::from(matches!(relation, 2 | 5));
        let (comparison, first_opcode) = match Value::from(ty) {
            Value::Int if is_zero => return Test::If(op::IFEQ + relation).into(),
            Value::Int => (None, op::IF_ICMPEQ),
            Value::Long => (Some(op::LCMP), op::IFEQ),
            Value::Float => (Some(op::FCMPL + nan_is_greater), op::IFEQ),
            Value::Double => (Some(op::DCMPL + nan_is_greater), op::IFEQ),
            _ if matches!(right.kind, ExprKind::Null) => {
                return Test::If(op::IFNULL + relation).into();
            }
            _ => (None, op::IF_ACMPEQ),
        };
        self.value(right);
        if let Some(comparison) = comparison {
            self.code.emit(comparison, &[], 2, Value::Int);
        }
        Test::If(first_opcode + relation).into()
    }
}

/// How far a comparison's opcode is from that for `==`.
pub(super) fn relation(operator: BinaryOperator) -> Option<u8> {
    Some(match operator {
        BinaryOperator::Equal => 0,
        BinaryOperator::NotEqual => 1,
        BinaryOperator::Less => 2,
        BinaryOperator::GreaterOrEqual => 3,
        BinaryOperator::Greater => 4,
        BinaryOperator::LessOrEqual => 5,
        _ => return None,
    })
}
