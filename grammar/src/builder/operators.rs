//! Operators. Binary ones wait on a stack until one of lower precedence arrives.

use super::{Builder, LocalType, Mark, PatternRest, leaf};
use crate::Feature;
use crate::arena::alloc;
use crate::ast::*;
use crate::lexer::{Kind, Token};
use crate::{Position, Span};

#[derive(Clone, Copy)]
pub(crate) struct Operator {
    kind: BinaryOperator,
    position: Position,
}

#[derive(Clone, Copy)]
pub(crate) struct PendingOperator {
    left: &'static Expr,
    operator: Operator,
}

/// `instanceof`, at this position, and what follows it.
#[derive(Clone, Copy)]
pub(crate) enum TypeTest {
    Type(Position, &'static TypeRef),
    Pattern(Position, &'static Pattern),
}

type Pending = Mark<PendingOperator>;

fn precedence(operator: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match operator {
        ConditionalOr => 1,
        ConditionalAnd => 2,
        Or => 3,
        Xor => 4,
        And => 5,
        Equal | NotEqual => 6,
        Less | Greater | LessOrEqual | GreaterOrEqual => 7,
        ShiftLeft | ShiftRight | UnsignedShiftRight => 8,
        Add | Subtract => 9,
        Multiply | Divide | Remainder => 10,
    }
}

pub(crate) fn operator(kind: BinaryOperator, token: Token) -> Operator {
    Operator { kind, position: token.span.start }
}

pub(crate) fn assign(target: Expr, operator: Token, value: Expr) -> Expr {
    let kind = ExprKind::Assign(alloc(target), alloc(value));
    Expr { kind, span: target.span.to(value.span), position: operator.span.start }
}

pub(crate) fn compound_assign(target: Expr, operator: Operator, value: Expr) -> Expr {
    let kind = ExprKind::CompoundAssign(operator.kind, alloc(target), alloc(value));
    Expr { kind, span: target.span.to(value.span), position: operator.position }
}

pub(crate) fn conditional(condition: Expr, question: Token, then: Expr, otherwise: Expr) -> Expr {
    let kind = ExprKind::Conditional(alloc(Conditional { condition, then, otherwise }));
    Expr { kind, span: condition.span.to(otherwise.span), position: question.span.start }
}

pub(crate) fn unary(operator: UnaryOperator, token: Token, operand: Expr) -> Expr {
    leaf(ExprKind::Unary(operator, alloc(operand)), token.span.to(operand.span))
}

pub(crate) fn prefix_increment(operator: IncrementOperator, token: Token, operand: Expr) -> Expr {
    leaf(ExprKind::Increment(operator, alloc(operand)), token.span.to(operand.span))
}

pub(crate) fn postfix_increment(operator: IncrementOperator, operand: Expr, token: Token) -> Expr {
    let kind = ExprKind::Increment(operator, alloc(operand));
    Expr { kind, span: operand.span.to(token.span), position: token.span.start }
}

pub(crate) fn cast(open: Token, ty: &'static TypeRef, operand: Expr) -> Expr {
    leaf(ExprKind::Cast(ty, alloc(operand)), open.span.to(operand.span))
}

impl Builder<'_> {
    /// Applies to `right` the waiting operators that bind at least as tightly as `minimum`.
    #[inline]
    fn apply_operators(&mut self, pending: Pending, mut right: Expr, minimum: u8) -> Expr {
        let stack = &mut self.stacks.operators;
        while stack.len() > pending.0
            && let Some(PendingOperator { left, operator }) =
                stack.pop_if(|top| precedence(top.operator.kind) >= minimum)
        {
            let kind = ExprKind::Binary(operator.kind, left, alloc(right));
            right = Expr { kind, span: left.span.to(right.span), position: operator.position };
        }
        right
    }

    pub fn first_operator(&mut self, left: Expr, operator: Operator) -> Pending {
        self.start(PendingOperator { left: alloc(left), operator })
    }

    pub fn operator(&mut self, pending: Pending, operand: Expr, operator: Operator) -> Pending {
        let left = alloc(self.apply_operators(pending, operand, precedence(operator.kind)));
        self.push(pending, PendingOperator { left, operator })
    }

    pub fn end_operators(&mut self, pending: Pending, last: Expr) -> Expr {
        self.apply_operators(pending, last, 0)
    }

    pub fn instance_of(
        &mut self,
        pending: Pending,
        operand: Expr,
        test: TypeTest,
    ) -> (Pending, &'static Expr) {
        let left = alloc(self.apply_operators(pending, operand, precedence(BinaryOperator::Less)));
        let (kind, last, position) = match test {
            TypeTest::Type(at, ty) => (ExprKind::InstanceOf(left, ty), ty.span, at),
            TypeTest::Pattern(at, pattern) => (ExprKind::Matches(left, pattern), pattern.span, at),
        };
        (pending, alloc(Expr { kind, span: left.span.to(last), position }))
    }

    pub fn type_test(
        &mut self,
        position: Position,
        declared: LocalType,
        rest: Option<PatternRest>,
    ) -> TypeTest {
        if let Some(rest) = rest {
            if let PatternRest::Variable(name) = rest {
                self.features.note(Feature::InstanceOfPatterns, name.span.start);
            }
            return TypeTest::Pattern(position, alloc(self.pattern(declared, rest)));
        }
        let LocalType { prefix, ty } = declared;
        self.allow_only(Keywords::empty(), prefix, ty.span.start);
        TypeTest::Type(
            position,
            match prefix.modifiers.annotations {
                [] => ty,
                annotations => alloc(self.whole_type(Some(annotations), *ty)),
            },
        )
    }

    pub fn negation(&mut self, minus: Token, operand: Expr) -> Expr {
        let value = match operand.kind {
            ExprKind::Literal(Literal::Int(value)) => Literal::Int(value.wrapping_neg()),
            ExprKind::Literal(Literal::Long(value)) => Literal::Long(value.wrapping_neg()),
            _ => return unary(UnaryOperator::Minus, minus, operand),
        };
        if !self.is_decimal_integer(operand.span) {
            return unary(UnaryOperator::Minus, minus, operand);
        }
        self.excuse(operand.position);
        leaf(ExprKind::Literal(value), minus.span.to(operand.span))
    }

    fn is_decimal_integer(&self, span: Span) -> bool {
        let tokens = &self.lexed.tokens;
        let index = tokens.binary_search_by_key(&span.start, |token| token.span.start);
        index.map(|index| tokens[index]).is_ok_and(|token| {
            token.kind == Kind::Literal
                && self.lexed.literals[token.value as usize].is_decimal_integer
        })
    }
}
