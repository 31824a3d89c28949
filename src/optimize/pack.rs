//! Writes a long array of constants as a few strings, and adds the loop that unpacks them.
//!
//! That takes almost no code, and two entries of the constant pool for each string.

use super::Editor;
use crate::backend::ir::*;
use crate::base::constant::{Constant, Text};
use crate::model::symbols::Type;
use crate::semantics::typed::JumpTarget;
use clinit_grammar::arena;
use clinit_grammar::ast::{BinaryOperator, IncrementOperator};
use ristretto_classfile::JavaStr;
use rustc_hash::FxHashMap;

const FEWEST_ELEMENTS: usize = 32;
/// A unit takes at most three bytes of modified UTF-8.
const MOST_UNITS: usize = MAX_UTF8_SIZE / 3;

pub(super) struct Packer<'a, 'b> {
    editor: &'a mut Editor<'b>,
    /// By the type of the elements.
    unpackers: FxHashMap<Type, MemberRef>,
}

/// A string constant of these UTF-16 units (JVMS 4.4.7).
pub(super) fn string_of(units: &[u16]) -> Constant {
    let mut bytes = Vec::with_capacity(units.len());
    for &unit in units {
        let tail = |shift: u16| 0x80 | (unit >> shift & 0x3f) as u8;
        match unit {
            1..0x80 => bytes.push(unit as u8),
            0..0x800 => bytes.extend([0xc0 | (unit >> 6) as u8, tail(0)]),
            _ => bytes.extend([0xe0 | (unit >> 12) as u8, tail(6), tail(0)]),
        }
    }
    Constant::String(Text::new(arena::copy(&bytes)))
}

/// How many units a number of this type takes.
fn width(ty: Type) -> i32 {
    match ty {
        Type::Long | Type::Double => 4,
        Type::Int | Type::Float => 2,
        _ => 1,
    }
}

/// A number's bits from the top down; a string's length and then its text.
fn units_of(element: &Expr, ty: Type) -> Option<Vec<u16>> {
    let constant = match &element.kind {
        ExprKind::Convert(operand) => convert_constant(operand.constant()?, element.ty),
        _ => element.constant()?,
    };
    let bits = match PoolEntry::from(convert_constant(constant, ty)) {
        PoolEntry::Integer(value) => value as u64,
        PoolEntry::Long(value) => value as u64,
        PoolEntry::Float(bits) => bits.into(),
        PoolEntry::Double(bits) => bits,
        PoolEntry::String(bytes) => {
            let text = JavaStr::from_mutf8(bytes).and_then(JavaStr::to_utf16).ok()?;
            return (text.len() < MOST_UNITS).then(|| [vec![text.len() as u16], text].concat());
        }
        _ => return None,
    };
    Some((0..width(ty)).rev().map(|position| (bits >> (16 * position)) as u16).collect())
}

fn binary(operator: BinaryOperator, left: Expr, right: Expr) -> Expr {
    let (at, ty) = (At(left.position), left.ty);
    at.expr(ExprKind::Binary(operator, Box::new(left), Box::new(right)), ty)
}

fn convert(operand: Expr, ty: Type) -> Expr {
    At(operand.position).expr(ExprKind::Convert(Box::new(operand)), ty)
}

impl<'a, 'b> Packer<'a, 'b> {
    pub fn new(editor: &'a mut Editor<'b>) -> Packer<'a, 'b> {
        Packer { editor, unpackers: FxHashMap::default() }
    }

    fn packed(&mut self, elements: &[Expr], array: &Expr) -> Option<Expr> {
        let (at, string) = (At(array.position), self.editor.string_type());
        let ty = array.ty.component().filter(|&ty| ty.is_primitive() || ty == string)?;
        // Each with the index of its first element.
        let mut chunks: Vec<(usize, Vec<u16>)> = Vec::new();
        for (index, element) in elements.iter().enumerate() {
            let units = units_of(element, ty)?;
            match chunks.last_mut() {
                Some((_, chunk)) if chunk.len() + units.len() <= MOST_UNITS => chunk.extend(units),
                _ => chunks.push((index, units)),
            }
        }
        let editor = &mut *self.editor;
        let unpacker = *self.unpackers.entry(ty).or_insert_with(|| editor.add_unpacker(ty));
        let empty = at.expr(ExprKind::NewArray(vec![at.int(elements.len() as i32)]), array.ty);
        Some(chunks.into_iter().fold(empty, |filled, (first, units)| {
            let text = at.constant(string_of(&units), string);
            at.call_static(unpacker, vec![filled, at.int(first as i32), text], array.ty)
        }))
    }
}

impl Rewriter for Packer<'_, '_> {
    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::ArrayLiteral(elements) = &expr.kind
            && elements.len() >= FEWEST_ELEMENTS
            && let Some(packed) = self.packed(elements, expr)
        {
            *expr = packed;
        } else {
            walk_expr(self, expr);
        }
    }
}

impl Editor<'_> {
    /// ```java
    /// static T[] unpack(T[] array, int next, String text) {
    ///     char[] units = text.toCharArray();
    ///     for (int i = 0; i < units.length; i += width) array[next++] = element;
    ///     return array;
    /// }
    /// ```
    fn add_unpacker(&mut self, ty: Type) -> MemberRef {
        let (at, chars) = (self.at(), Type::array_of(Type::Char));
        let types = [Type::array_of(ty), Type::Int, self.string_type(), chars, Type::Int];
        let variables = types.map(|ty| self.new_variable(ty));
        let [array, next, text, units, index] = variables.map(|variable| self.local(variable));

        let (element, width) = self.unpacked_element(ty, &units, &index);
        let next = ExprKind::Increment(IncrementOperator::PostIncrement, Box::new(next));
        let has_more = at.test(BinaryOperator::Less, index.clone(), at.length(units));
        let repeated = Loop {
            label: JumpTarget(at.0),
            init: vec![at.declare(variables[4], at.int(0))],
            condition: Some((has_more, at.0)),
            body: at.store(at.element(array.clone(), at.expr(next, Type::Int)), element),
            update: vec![at.store(index.clone(), binary(BinaryOperator::Add, index, width))],
            tests_first: true,
        };
        let to_chars = MemberRef::library("java/lang/String", "toCharArray", "()[C");
        let statements = vec![
            at.declare(variables[3], at.call(to_chars, vec![text], chars)),
            at.statement(StmtKind::Loop(Box::new(repeated))),
            at.finish_with(array),
        ];
        self.add_method(&variables[..3], types[0], Block { statements, ..Block::default() })
    }

    /// The element that begins at `units[index]`, and how many units it takes.
    fn unpacked_element(&self, ty: Type, units: &Expr, index: &Expr) -> (Expr, Expr) {
        let at = self.at();
        let plus = |base: Expr, offset| binary(BinaryOperator::Add, base, at.int(offset));
        let unit = |offset, ty| convert(at.element(units.clone(), plus(index.clone(), offset)), ty);
        let bits = |carrier| {
            (1..width(ty)).fold(unit(0, carrier), |high, offset| {
                let shifted = binary(BinaryOperator::ShiftLeft, high, at.int(16));
                binary(BinaryOperator::Or, shifted, unit(offset, carrier))
            })
        };
        let from_bits = |class, name, descriptor, carrier| {
            at.call_static(MemberRef::library(class, name, descriptor), vec![bits(carrier)], ty)
        };
        let element = match ty {
            Type::Boolean => at.test(BinaryOperator::NotEqual, bits(Type::Int), at.int(0)),
            Type::Byte | Type::Short | Type::Char => convert(bits(Type::Int), ty),
            Type::Int | Type::Long => bits(ty),
            Type::Float => from_bits("java/lang/Float", "intBitsToFloat", "(I)F", Type::Int),
            Type::Double => from_bits("java/lang/Double", "longBitsToDouble", "(J)D", Type::Long),
            _ => {
                let method = |name, type_| MemberRef::library("java/lang/String", name, type_);
                let parts = vec![units.clone(), plus(index.clone(), 1), unit(0, Type::Int)];
                let copy = at.expr(ExprKind::New(method("<init>", "([CII)V"), parts), ty);
                // A literal is interned.
                let literal = at.call(method("intern", "()Ljava/lang/String;"), vec![copy], ty);
                return (literal, plus(unit(0, Type::Int), 1));
            }
        };
        (element, at.int(width(ty)))
    }
}
