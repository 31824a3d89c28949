//! From the typed tree: what each name of a constant is used for.

use crate::analyses::sources::Read;
use crate::base::constant::Constant;
use crate::model::symbols::{Class, Field, Flags, Retention, Targets};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::*;
use clinit_grammar::ast::{BinaryOperator, UnaryOperator};
use clinit_grammar::{Span, names};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Expression,
    /// The initializer of a constant field.
    OtherConstant(&'static Field),
    /// Through a local constant variable.
    Local,
    CaseLabel,
    Annotation,
    Concatenation,
    /// With the code that it removes, if any.
    Condition(Option<Span>),
    /// No class file keeps it.
    Dropped,
}

struct Finder<'a> {
    top_level: &'a TopLevelClass,
    class: &'static Class,
    context: Use,
    uses: FxHashMap<Span, Use>,
    /// The constant fields that went into each local constant.
    locals: FxHashMap<LocalId, Vec<&'static Field>>,
    /// The fields named so far, directly or through a local.
    named: Vec<&'static Field>,
    through_locals: Vec<Read>,
}

/// Every name of a constant field in a class.
pub fn reads(top_level: &TopLevelClass) -> Vec<Read> {
    let all = &top_level.tables.constant_reads;
    if all.is_empty() {
        return Vec::new();
    }
    let (class, context) = (top_level.class.symbol, Use::Expression);
    let (uses, locals, named, through_locals) = Default::default();
    let mut finder = Finder { top_level, class, context, uses, locals, named, through_locals };
    finder.class(&top_level.class);
    // A local class in a lambda that was only tried out never got a name.
    let named = all.iter().filter(|read| read.2.binary_name() != names::EMPTY);
    let reads = named.map(|&(span, field, reader)| {
        let usage = finder.uses.get(&span).copied();
        let usage = usage.unwrap_or_else(|| annotation_use(&top_level.tables, span, reader));
        Read { field, reader, file: top_level.file, span, usage }
    });
    reads.chain(finder.through_locals.iter().copied()).collect()
}

/// Outside the tree there are only annotations, and the defaults of their elements.
fn annotation_use(tables: &Tables, span: Span, reader: &'static Class) -> Use {
    let before = tables.annotations.iter().filter(|(start, _)| **start <= span.start);
    let annotation = before.max_by_key(|(start, _)| **start).map(|(_, annotation)| annotation);
    let Some(meta) = annotation.map(|annotation| annotation.class.meta_annotations()) else {
        return Use::Annotation;
    };
    // JLS 9.6.4.2
    let variables = tables.locals.iter().filter(|local| local.kind != LocalKind::Parameter);
    let mut on_variables =
        variables.filter_map(|local| local.syntax).flat_map(|each| each.modifiers.annotations);
    let is_kept = meta.retention != Retention::Source
        && (meta.targets.contains(Targets::TYPE_USE)
            || !on_variables.any(|written| written.span.contains(span.start)));
    if is_kept || reader.flags().contains(Flags::ANNOTATION) {
        Use::Annotation
    } else {
        Use::Dropped
    }
}

/// The value of a condition that the compiler need not test.
fn decided(condition: &Expr) -> Option<bool> {
    condition.constant.and_then(Constant::as_boolean).or_else(|| match &condition.kind {
        ExprKind::Parenthesized(inner) => decided(inner),
        ExprKind::Unary(UnaryOperator::Not, inner) => decided(inner).map(|holds| !holds),
        ExprKind::Binary(binary) => {
            let deciding = deciding_value(binary)?;
            [&binary.left, &binary.right].into_iter().filter_map(decided).find(|&v| v == deciding)
        }
        _ => None,
    })
}

/// The value of one operand that settles `&&` or `||`.
fn deciding_value(binary: &Binary) -> Option<bool> {
    match binary.operator {
        BinaryOperator::ConditionalAnd => Some(false),
        BinaryOperator::ConditionalOr => Some(true),
        _ => None,
    }
}

impl<'a> Finder<'a> {
    fn within(&mut self, context: Use, visit: impl FnOnce(&mut Self)) {
        let outer = self.context;
        // What is folded into a constant or removed stays so, however deep it lies.
        if outer != Use::Dropped
            && (context == Use::Dropped || !matches!(outer, Use::OtherConstant(_)))
        {
            self.context = context;
        }
        visit(self);
        self.context = outer;
    }

    /// Visits a condition and then each side, with the span of each.
    fn branches<T>(
        &mut self,
        condition: &'a Expr,
        sides: [Option<(&'a T, Span)>; 2],
        visit: fn(&mut Self, &'a T),
    ) {
        let removed = decided(condition).map(usize::from);
        let usage = removed.map(|side| Use::Condition(sides[side].map(|side| side.1)));
        self.within(usage.unwrap_or(self.context), |this| this.expr(condition));
        for (index, side) in sides.into_iter().enumerate() {
            let context = if removed == Some(index) { Use::Dropped } else { self.context };
            self.within(context, |this| side.into_iter().for_each(|side| visit(this, side.0)));
        }
    }

    fn labels(&mut self, switch: &'a Switch) {
        for label in switch.cases.iter().flat_map(|case| &case.labels) {
            if let CaseLabel::Constant(value) = label {
                self.within(Use::CaseLabel, |this| this.expr(value));
            }
        }
    }

    /// A local constant is not stored; its value is copied to each use.
    fn local(&mut self, variable: LocalId, span: Span) {
        let Some(fields) = self.locals.get(&variable) else { return };
        self.named.extend(fields);
        if self.context != Use::Dropped {
            let (reader, file, usage) = (self.class, self.top_level.file, Use::Local);
            let reads = fields.iter().map(|&field| Read { field, reader, file, span, usage });
            self.through_locals.extend(reads);
        }
    }
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn class(&mut self, body: &'a ClassBody) {
        let outer = std::mem::replace(&mut self.class, body.symbol);
        for member in &body.members {
            match member {
                Member::Field(field, value) if field.constant().is_some() => {
                    self.within(Use::OtherConstant(field), |this| this.exprs(value));
                }
                Member::Field(_, value) => self.within(Use::Expression, |this| this.exprs(value)),
                Member::Method(method) => {
                    self.statements(method.body.iter().flat_map(|body| &body.statements));
                }
                Member::Initializer(_, block) => self.statements(&block.statements),
                Member::Class(inner) => self.class(inner),
            }
        }
        self.class = outer;
    }

    fn statement(&mut self, statement: &'a Stmt) {
        self.within(Use::Expression, |this| match &statement.kind {
            StmtKind::If(branch) => {
                let sides = [Some(&branch.then), branch.otherwise.as_ref()];
                let sides = sides.map(|side| side.map(|side| (side, side.span)));
                this.branches(&branch.condition, sides, Self::statement);
            }
            StmtKind::Variable(variable, Some(value))
                if this.top_level.tables[*variable].constant.is_some() =>
            {
                let first = this.named.len();
                this.within(Use::Dropped, |this| this.expr(value));
                this.locals.insert(*variable, this.named.split_off(first));
            }
            StmtKind::Switch(switch) => {
                this.labels(switch);
                walk::statement(this, statement);
            }
            _ => walk::statement(this, statement),
        });
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Field(field, _) if field.constant().is_some() => {
                self.uses.insert(expr.span, self.context);
                self.named.push(field);
                walk::expr(self, expr);
            }
            ExprKind::Local(variable) => self.local(*variable, expr.span),
            ExprKind::Conditional(it) => {
                let sides = [&it.then, &it.otherwise].map(|side| Some((side, side.span)));
                self.branches(&it.condition, sides, Self::expr);
            }
            ExprKind::Binary(it) if deciding_value(it).is_some() => {
                self.expr(&it.left);
                let is_removed = decided(&it.left) == deciding_value(it);
                let context = if is_removed { Use::Dropped } else { self.context };
                self.within(context, |this| this.expr(&it.right));
            }
            ExprKind::Binary(it) | ExprKind::CompoundAssign(it)
                if it.operator == BinaryOperator::Add && it.operand_type.is_reference() =>
            {
                let context = match self.context {
                    Use::Expression => Use::Concatenation,
                    other => other,
                };
                self.within(context, |this| walk::expr(this, expr));
            }
            ExprKind::Switch(switch) => {
                self.labels(switch);
                walk::expr(self, expr);
            }
            ExprKind::Call(_) | ExprKind::New(_) | ExprKind::Lambda(_) => {
                self.within(Use::Expression, |this| walk::expr(this, expr));
            }
            _ => walk::expr(self, expr),
        }
    }
}
