//! From the typed tree: how each expression is folded, one operation at a time, or why it is not.

use crate::analyses::text::{brief, cut_short, literal};
use crate::base::constant::Constant;
use crate::base::source::SourceFile;
use crate::model::constant_folding::Obstacle;
use crate::model::symbols::{Field, Type};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::*;
use clinit_grammar::Span;
use clinit_grammar::ast::BinaryOperator;

const LONGEST_LITERAL: usize = 200;

pub struct Folding {
    pub file: &'static SourceFile,
    pub span: Span,
    /// The final variable that it initializes.
    pub variable: Option<String>,
    pub field: Option<&'static Field>,
    /// The inner ones first.
    pub replacements: Vec<Replacement>,
    /// Why it is no constant.
    pub obstacle: Option<String>,
}

pub struct Replacement {
    pub span: Span,
    pub text: String,
    pub reason: String,
}

struct Finder<'a> {
    top_level: &'a TopLevelClass,
    found: Vec<Folding>,
}

/// The initializers of final variables, the names of constants, and all outermost operations.
pub fn foldings(top_level: &TopLevelClass) -> Vec<Folding> {
    let mut finder = Finder { top_level, found: Vec::new() };
    finder.class(&top_level.class);
    finder.found
}

fn spelled(constant: Constant) -> String {
    let suffix = match constant {
        Constant::Long(_) => "L",
        Constant::Float(value) if value.is_finite() => "f",
        _ => "",
    };
    // `brief` would change the spaces within a string.
    cut_short(literal(constant), LONGEST_LITERAL, "…\"") + suffix
}

/// Those of the operations that constant expressions are made of.
fn operands(expr: &Expr) -> Option<Vec<&Expr>> {
    Some(match &expr.kind {
        ExprKind::Parenthesized(inner) | ExprKind::Unary(_, inner) => vec![inner],
        ExprKind::Cast(cast) => vec![&cast.operand],
        ExprKind::Binary(binary) => vec![&binary.left, &binary.right],
        ExprKind::Conditional(it) => vec![&it.condition, &it.then, &it.otherwise],
        _ => return None,
    })
}

fn whole_number(expr: &Expr) -> Option<i128> {
    match expr.constant? {
        Constant::Long(value) => Some(value.into()),
        other => other.as_int().map(i128::from),
    }
}

/// What a reader may not expect of an operation on whole numbers.
fn surprise(binary: &Binary, result: &Expr) -> Option<&'static str> {
    let (left, right) = (whole_number(&binary.left)?, whole_number(&binary.right)?);
    let exact = match binary.operator {
        BinaryOperator::Add => left + right,
        BinaryOperator::Subtract => left - right,
        BinaryOperator::Multiply => left * right,
        BinaryOperator::Divide => {
            return (left.checked_rem(right)? != 0).then_some(", which drops the fraction");
        }
        _ => return None,
    };
    (exact != whole_number(result)?).then_some(", and overflows")
}

impl Finder<'_> {
    fn text(&self, span: Span) -> &str {
        &self.top_level.file.text()[span.range()]
    }

    fn replace_in(&self, expr: &Expr, replacements: &mut Vec<Replacement>) {
        for operand in operands(expr).unwrap_or_default() {
            self.replace_in(operand, replacements);
        }
        let Some(text) = expr.constant.map(spelled) else { return };
        let reason = match &expr.kind {
            ExprKind::Literal => return,
            _ if text == self.text(expr.span) => return,
            ExprKind::Field(field, _) => {
                format!("{} is a constant, so its value is copied", field.name)
            }
            ExprKind::Local(_) => format!("{} is a constant local", self.text(expr.span)),
            ExprKind::Parenthesized(inner) => {
                // The parentheses go with the operation in them.
                match replacements.last_mut().filter(|last| last.span == inner.span) {
                    Some(last) => return last.span = expr.span,
                    None => "the parentheses go".to_owned(),
                }
            }
            ExprKind::Binary(binary)
                if binary.operand_type.is_reference() && expr.ty != Type::Boolean =>
            {
                "the strings are joined".to_owned()
            }
            ExprKind::Binary(binary) => {
                let surprise = surprise(binary, expr).unwrap_or_default();
                format!("computed in {}{surprise}", binary.operand_type)
            }
            ExprKind::Conditional(_) => format!("the condition chooses, in {}", expr.ty),
            ExprKind::Cast(_) => format!("cast to {}", expr.ty),
            _ => format!("computed in {}", expr.ty),
        };
        replacements.push(Replacement { span: expr.span, text, reason });
    }

    /// For an expression that is no constant: the first part to blame.
    fn obstacle(&self, expr: &Expr) -> String {
        let operands = operands(expr);
        if let Some(operand) = operands.iter().flatten().find(|operand| operand.constant.is_none())
        {
            return self.obstacle(operand);
        }
        let text = brief(self.text(expr.span));
        let obstacle = match &expr.kind {
            ExprKind::Binary(it)
                if matches!(it.operator, BinaryOperator::Divide | BinaryOperator::Remainder) =>
            {
                return format!("{text} divides by zero");
            }
            ExprKind::Literal => Obstacle::Null,
            ExprKind::Local(_) | ExprKind::Field(..) => Obstacle::Variable,
            ExprKind::Cast(_) => Obstacle::Cast,
            ExprKind::New(_) | ExprKind::NewArray(_) => Obstacle::Creation,
            ExprKind::Call(_) => Obstacle::Call,
            ExprKind::Index(..) | ExprKind::ArrayLength(_) => Obstacle::ArrayAccess,
            ExprKind::Assign(..) | ExprKind::CompoundAssign(_) | ExprKind::Increment(..) => {
                Obstacle::Assignment
            }
            _ => Obstacle::Other,
        };
        format!("{text} {obstacle}")
    }

    fn folding(&self, expr: &Expr) -> Folding {
        let mut replacements = Vec::new();
        self.replace_in(expr, &mut replacements);
        let obstacle = expr.constant.is_none().then(|| self.obstacle(expr));
        let (file, span) = (self.top_level.file, expr.span);
        Folding { file, span, variable: None, field: None, replacements, obstacle }
    }

    /// `value` is that of the variable, if it is a constant.
    fn initializer(&self, expr: &Expr, name: String, ty: Type, value: Option<Constant>) -> Folding {
        let mut folding = Folding { variable: Some(name), ..self.folding(expr) };
        match (expr.constant.map(spelled), value.map(spelled)) {
            (Some(_), None) => {
                folding.obstacle = Some(format!("its type, {ty}, is neither primitive nor String"));
            }
            (Some(before), Some(text)) if before != text => {
                let reason = format!("converted to {ty}");
                folding.replacements.push(Replacement { span: expr.span, text, reason });
            }
            _ => {}
        }
        folding
    }
}

impl<'a> Finder<'a> {
    /// Looks for further expressions within the parts that are no operations.
    fn visit_parts(&mut self, expr: &'a Expr) {
        match operands(expr) {
            Some(operands) => operands.into_iter().for_each(|operand| self.visit_parts(operand)),
            None => walk::expr(self, expr),
        }
    }
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn class(&mut self, body: &'a ClassBody) {
        for member in &body.members {
            match member {
                Member::Field(field, Some(value))
                    if field.flags.is_final()
                        && !matches!(&value.kind, ExprKind::New(new) if new.syntax.is_none()) =>
                {
                    let name = format!("{}.{}", body.symbol.dotted_binary_name(), field.name);
                    let folding = self.initializer(value, name, field.ty, field.constant());
                    self.found.push(Folding { field: Some(field), ..folding });
                    self.visit_parts(value);
                }
                Member::Field(_, value) => self.exprs(value),
                Member::Method(method) => self.method(method),
                Member::Initializer(_, block) => self.statements(&block.statements),
                Member::Class(inner) => self.class(inner),
            }
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match &statement.kind {
            StmtKind::Variable(id, Some(value)) if self.top_level.tables[*id].is_final => {
                let Local { name, ty, constant, .. } = self.top_level.tables[*id];
                self.found.push(self.initializer(value, name.to_string(), ty, constant));
                self.visit_parts(value);
            }
            _ => walk::statement(self, statement),
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        let is_operation = operands(expr).is_some();
        if is_operation || expr.constant.is_some() {
            let folding = self.folding(expr);
            let is_plain = expr.constant.is_some() && folding.replacements.is_empty();
            self.found.extend((!is_plain).then_some(folding));
        }
        self.visit_parts(expr);
    }
}
