//! Recognizes a `==` that only spares a call of `equals`, as in `a == b || a.equals(b)`.
//!
//! A JVM can give one object in the place of two only if they are equal. So the answer of such a
//! test makes no difference if, for equal operands, both of its sides come to the same point.

use super::*;
use crate::simulator::program::{Code, Comparand, Op, Target};
use clinit_grammar::ast::BinaryOperator;

/// No spelling of the idiom takes more instructions.
const LONGEST_SIDE: usize = 40;
const DEEPEST_OPERAND: usize = 4;

/// An expression that has no effect.
#[derive(Clone, PartialEq)]
enum Term {
    Int(i32),
    Local(u16),
    Static(u16),
    Field(Box<Term>, u16),
    Element(Box<Term>, Box<Term>),
}

/// Where a side goes on, with what it has pushed. All returns are one place.
type End = (Option<Target>, Vec<Term>);

struct Comparison<'a> {
    program: &'a Program,
    class: &'static JvmClass,
    code: &'static Code,
    operands: [Term; 2],
}

pub(super) fn only_spares_equals(program: &Program, site: Site) -> bool {
    let ends = || {
        let code = site.method.code()?;
        let Op::If(_, Comparand::Operand, target) = site.instruction()?.op else { return None };
        let (right, middle) = term_before(code, site.index, DEEPEST_OPERAND)?;
        let (left, start) = term_before(code, middle, DEEPEST_OPERAND)
            .or_else(|| stored_before(code, middle).filter(|(local, _)| !right.contains(local)))?;
        if is_entered_within(code, start + 1..site.index + 1) {
            return None;
        }
        let operands = [left, right];
        let comparison = Comparison { program, class: site.method.owner, code, operands };
        comparison.follow(target).zip(comparison.follow(site.index + 1))
    };
    ends().is_some_and(|(one, other)| one == other)
}

/// The term that the instructions before `end` push, and where they start.
fn term_before(code: &Code, end: Target, depth: usize) -> Option<(Term, Target)> {
    let (last, depth) = (end.checked_sub(1)?, depth.checked_sub(1)?);
    Some(match code.instructions[last].op {
        Op::Push(constant) => (Term::Int(constant.as_int()?), last),
        Op::Load(slot, 1) => (Term::Local(slot), last),
        Op::GetStatic(field) => (Term::Static(field), last),
        Op::GetField(field) => {
            let (object, start) = term_before(code, last, depth)?;
            (Term::Field(object.into(), field), start)
        }
        Op::ArrayLoad(1) => {
            let (index, middle) = term_before(code, last, depth)?;
            let (array, start) = term_before(code, middle, depth)?;
            (Term::Element(array.into(), index.into()), start)
        }
        _ => return None,
    })
}

/// The variable of an assignment that is used as an operand: `(k = node.key) == key`.
fn stored_before(code: &Code, end: Target) -> Option<(Term, Target)> {
    let start = end.checked_sub(2)?;
    match (&code.instructions[start].op, &code.instructions[start + 1].op) {
        (Op::Duplicate { count: 1, below: 0 }, &Op::Store(slot, 1)) => {
            Some((Term::Local(slot), start))
        }
        _ => None,
    }
}

/// An operand that ends a conditional expression is only one of its values.
fn is_entered_within(code: &Code, range: std::ops::Range<Target>) -> bool {
    code.instructions.iter().any(|instruction| match instruction.op {
        Op::Goto(target) | Op::If(_, _, target) => range.contains(&target),
        _ => false,
    })
}

impl Term {
    fn contains(&self, part: &Term) -> bool {
        self == part
            || match self {
                Term::Field(object, _) => object.contains(part),
                Term::Element(array, index) => array.contains(part) || index.contains(part),
                _ => false,
            }
    }
}

impl Comparison<'_> {
    /// Goes as far as it can tell from the operands being equal and not null.
    fn follow(&self, mut index: Target) -> Option<End> {
        let mut stack = Vec::new();
        for _ in 0..LONGEST_SIDE {
            let (op, mut after) = (&self.code.instructions.get(index)?.op, stack.clone());
            match self.step(op, index, &mut after) {
                Some(next) => (index, stack) = (next, after),
                None if matches!(op, Op::Return(_)) => return Some((None, stack)),
                None => return Some((Some(index), stack)),
            }
        }
        None
    }

    /// The next instruction, if this one is sure to have no effect.
    fn step(&self, op: &Op, index: Target, stack: &mut Vec<Term>) -> Option<Target> {
        let branch = |is_taken, target| Some(if is_taken { target } else { index + 1 });
        let term = match *op {
            Op::Goto(target) => return Some(target),
            Op::If(test, Comparand::Null, target) => {
                stack.pop().filter(|tested| self.operands.contains(tested))?;
                return branch(test == BinaryOperator::NotEqual, target);
            }
            Op::If(
                test @ (BinaryOperator::Equal | BinaryOperator::NotEqual),
                Comparand::Zero,
                to,
            ) => {
                let Term::Int(tested) = stack.pop()? else { return None };
                return branch((tested == 0) == (test == BinaryOperator::Equal), to);
            }
            Op::Invoke(_, callee) if self.is_equals(callee) => {
                let given = [stack.pop()?, stack.pop()?];
                let compares_operands = self.operands.iter().all(|operand| given.contains(operand));
                compares_operands.then_some(Term::Int(1))?
            }
            Op::Push(constant) => Term::Int(constant.as_int()?),
            Op::Load(slot, 1) => Term::Local(slot),
            Op::GetStatic(field) => self.seen(Term::Static(field))?,
            Op::GetField(field) => self.seen(Term::Field(stack.pop()?.into(), field))?,
            Op::ArrayLoad(1) => {
                let (position, array) = (stack.pop()?, stack.pop()?);
                self.seen(Term::Element(array.into(), position.into()))?
            }
            _ => return None,
        };
        stack.push(term);
        Some(index + 1)
    }

    /// What was evaluated for the comparison cannot throw or initialize a class now.
    fn seen(&self, term: Term) -> Option<Term> {
        self.operands.iter().any(|operand| operand.contains(&term)).then_some(term)
    }

    fn is_equals(&self, callee: u16) -> bool {
        self.program.method_at(self.class, callee).is_some_and(|method| {
            method.name == "equals"
                && (method.owner.name == "java/util/Objects"
                    || !method.flags.is_static() && method.parameters == [ANY_OBJECT])
        })
    }
}
