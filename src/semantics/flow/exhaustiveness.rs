//! Whether the labels of a switch cover its selector's type (JLS 14.11.1.1).
//!
//! The patterns form a matrix with a row for each label. Its first column is split by the
//! permitted subclasses of a sealed type, or widened to a record's components, until none is left.

use crate::base::constant::Constant;
use crate::model::symbols::{Class, Field, Flags, Type, Wildcard, is_erased_subtype};
use crate::model::types::{Types, parts};
use crate::semantics::typed::{CaseLabel, ComponentPattern, Expr, Pattern, PatternKind, Switch};

#[derive(Clone, Copy)]
enum Cell<'a> {
    Any,
    Pattern(&'a Pattern),
    Constant(&'static Field),
}

/// The first column is last.
type Row<'a> = Vec<Cell<'a>>;

/// `None` for an exhaustive switch; otherwise the names of what is not covered.
pub(super) fn missing_cases(switch: &Switch, types: &Types) -> Option<Vec<String>> {
    if switch.has_default() {
        return None;
    }
    let is_true = |guard: &Expr| guard.constant.and_then(Constant::as_boolean) == Some(true);
    let labels = switch
        .cases
        .iter()
        .filter(|case| case.guard.as_ref().is_none_or(is_true))
        .flat_map(|case| &case.labels);
    let rows = labels.filter_map(|label| match label {
        CaseLabel::Pattern(pattern) => Some(vec![Cell::Pattern(pattern)]),
        CaseLabel::EnumConstant(constant, _) => Some(vec![Cell::Constant(constant)]),
        _ => None,
    });
    let (rows, selector): (Vec<_>, _) = (rows.collect(), types.boxed(switch.selector.ty));
    let coverage = Coverage { types };
    (!coverage.covers(&[selector], &rows)).then(|| coverage.missing(selector, &rows))
}

struct Coverage<'a> {
    types: &'a Types,
}

impl Coverage<'_> {
    fn covers(&self, columns: &[Type], rows: &[Row]) -> bool {
        let Some((&ty, rest)) = columns.split_last() else { return !rows.is_empty() };
        let bound = self.types.upper_bound(ty);
        parts(&bound).iter().any(|&part| match self.types.upper_bound(part) {
            Type::Intersection(_) => self.covers(&[rest, &[part]].concat(), rows),
            part => self.covers_part(part.erasure(), ty, rest, rows),
        })
    }

    /// Whether the values of the first column that are of the erased type `part` are covered.
    fn covers_part(&self, part: Type, whole: Type, rest: &[Type], rows: &[Row]) -> bool {
        let is_total = |cell: Cell| match cell {
            Cell::Any => true,
            Cell::Pattern(it) => {
                components(it).is_none() && is_erased_subtype(part, it.ty.erasure())
            }
            Cell::Constant(_) => false,
        };
        let total = specialize(rows, |cell| is_total(cell).then(Vec::new));
        if self.covers(rest, &total) {
            return true;
        }
        let Some(class) = part.class().filter(|_| total.len() < rows.len()) else { return false };
        if class.is_enum() {
            return constants(class).all(|constant| names(rows, constant));
        }
        if is_sealed_and_abstract(class) {
            let mut subclasses = self.subclasses(class, whole);
            return subclasses
                .all(|subclass| self.covers_part(subclass.erasure(), whole, rest, rows));
        }
        let of_record = |cell| match cell {
            Cell::Pattern(it) if it.ty.is_class(class) => components(it),
            _ => None,
        };
        let Some(first) = rows.iter().find_map(|row| of_record(*row.last()?)) else { return false };
        let widened = specialize(rows, |cell| match of_record(cell) {
            Some(all) => Some(all.iter().rev().map(|part| Cell::Pattern(&part.pattern)).collect()),
            None => is_total(cell).then(|| vec![Cell::Any; first.len()]),
        });
        let columns: Vec<_> =
            rest.iter().copied().chain(first.iter().rev().map(|part| part.ty)).collect();
        self.covers(&columns, &widened)
    }

    /// Those that a value of type `whole` can belong to.
    fn subclasses(
        &self,
        class: &'static Class,
        whole: Type,
    ) -> impl Iterator<Item = &'static Class> {
        let all = class.permitted_subclasses().iter().copied();
        all.filter(move |subclass| {
            let any = vec![Type::Wildcard(&Wildcard::Unbounded); subclass.type_parameters().len()];
            self.types.is_castable(whole, self.types.capture(Type::parameterized(subclass, &any)))
        })
    }

    fn missing(&self, selector: Type, rows: &[Row]) -> Vec<String> {
        match selector.erasure().class() {
            Some(class) if class.is_enum() => constants(class)
                .filter(|constant| !names(rows, constant))
                .map(|constant| constant.to_string())
                .collect(),
            Some(class) if is_sealed_and_abstract(class) => self
                .subclasses(class, selector)
                .filter(|subclass| !self.covers_part(subclass.erasure(), selector, &[], rows))
                .map(|subclass| subclass.to_string())
                .collect(),
            _ => vec![format!("some values of {selector}")],
        }
    }
}

/// Replaces the first cell of each row, and drops the rows for which there is no replacement.
fn specialize<'a>(rows: &[Row<'a>], replace: impl Fn(Cell<'a>) -> Option<Row<'a>>) -> Vec<Row<'a>> {
    let specialized = rows.iter().filter_map(|row| {
        let (&first, rest) = row.split_last()?;
        Some([rest, &replace(first)?].concat())
    });
    specialized.collect()
}

fn components(pattern: &Pattern) -> Option<&[ComponentPattern]> {
    match &pattern.kind {
        PatternKind::Record(components) => Some(components),
        _ => None,
    }
}

fn constants(class: &'static Class) -> impl Iterator<Item = &'static Field> {
    class.members().fields.iter().copied().filter(|field| field.flags.contains(Flags::ENUM))
}

fn names(rows: &[Row], constant: &Field) -> bool {
    rows.iter().any(|row| matches!(row.last(), Some(Cell::Constant(it)) if *it == constant))
}

fn is_sealed_and_abstract(class: &'static Class) -> bool {
    class.flags().contains(Flags::SEALED) && (class.is_interface() || class.flags().is_abstract())
}
