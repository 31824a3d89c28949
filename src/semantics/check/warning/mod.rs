//! The warnings that the JLS demands: deprecation (9.6.4.6) and unchecked operations (5.1.9).
//!
//! They are gathered as plain values, since most are suppressed or only counted.

mod deprecation;
mod unchecked;

use super::Checker;
use crate::base::constant::Constant;
use crate::base::diagnostic::{Diagnostic, Lint, Phase, Place, Severity, problems};
use crate::base::source::SourceFile;
use crate::model::lookup::Symbol;
use crate::model::symbols::{Class, Field, Method, Type};
use crate::semantics::typed::ElementValue;
use clinit_grammar::{Name, Span, ast};
use deprecation::Home;

type Word = &'static str;

/// A constant can be too long to spell out.
const LONGEST_KEY: usize = 100;

problems! {
    pub enum Concern {
        Deprecated(symbol: Symbol, home: Home) => "{symbol} in {home} has been deprecated",
        MarkedForRemoval(symbol: Symbol, home: Home) =>
            "{symbol} in {home} has been deprecated and marked for removal",
        UncheckedConversion => "unchecked conversion",
        UncheckedCast => "unchecked cast",
        UncheckedInvocation(kind: Word, name: Name, owner: String) =>
            "unchecked method invocation: {kind} {name} in {owner} is applied to given types",
        RawCall(method: &'static Method, class: &'static Class) =>
            "unchecked call to {method} as a member of the raw type {class}",
        RawAssignment(field: &'static Field, class: &'static Class) =>
            "unchecked assignment to variable {field} as member of raw type {class}",
        GenericVarargsArray(ty: Type) =>
            "unchecked generic array creation for varargs parameter of type {ty}[]",
        HeapPollution(ty: Type) => "Possible heap pollution from parameterized vararg type {ty}",
        UncheckedOverride(method: String, verb: Word, other: String) => "{method} {verb} {other}",
    }
}

#[derive(Clone, Copy)]
struct Conversion {
    found: Type,
    required: Type,
}

pub struct Warning {
    place: Place,
    concern: Concern,
    conversion: Option<Conversion>,
}

impl Warning {
    pub fn lint(&self) -> Lint {
        match self.concern {
            Concern::Deprecated(..) => Lint::Deprecation,
            Concern::MarkedForRemoval(..) => Lint::Removal,
            _ => Lint::Unchecked,
        }
    }

    pub fn into_diagnostic(self, file: &'static SourceFile) -> Diagnostic {
        let key = self.lint().key();
        let mut diagnostic = Diagnostic::error(Phase::Check, file, self.place, self.concern);
        diagnostic.severity = Severity::Warning;
        diagnostic.headline.insert_str(0, &format!("[{key}] "));
        if let Some(Conversion { found, required }) = self.conversion {
            diagnostic.detail(format_args!("required: {required}"));
            diagnostic.detail(format_args!("found:    {found}"));
        }
        diagnostic
    }
}

#[derive(Default)]
pub(super) struct Warnings {
    found: Vec<Warning>,
    /// The declarations inside which a kind of warning is not given.
    suppressed: Vec<(Span, Lint)>,
}

impl Warnings {
    /// Those that are not suppressed, in the order of the text.
    pub fn finish(mut self) -> Vec<Warning> {
        self.found.sort_by_key(|warning| warning.place.position);
        self.suppressed.sort_by_key(|(span, _)| span.start);
        let mut ahead = self.suppressed.into_iter().peekable();
        let mut quiet_until = [0; Lint::ALL.len()];
        self.found.retain(|warning| {
            let position = warning.place.position;
            while let Some((span, lint)) = ahead.next_if(|(span, _)| span.start <= position) {
                quiet_until[lint as usize] = span.end.max(quiet_until[lint as usize]);
            }
            position >= quiet_until[warning.lint() as usize]
        });
        self.found
    }
}

impl Checker {
    fn warn(&mut self, place: impl Into<Place>, concern: Concern) {
        self.warnings.found.push(Warning { place: place.into(), concern, conversion: None });
    }

    /// JLS 9.6.4.5. The annotations of the declaration at `span` must be checked already.
    pub(super) fn read_suppressions(&mut self, span: Span, modifiers: ast::Modifiers) {
        let written = self.find_annotation(modifiers, self.types.known.suppress_warnings);
        let checked = written.and_then(|it| self.tables.annotations.get(&it.span.start));
        let Some((_, ElementValue::Array(keys))) = checked.and_then(|it| it.elements.first())
        else {
            return;
        };
        for key in keys {
            if let ElementValue::Constant(Constant::String(text)) = key
                && text.size() < LONGEST_KEY
                && let Some(lint) = Lint::from_key(&text.bytes())
            {
                self.warnings.suppressed.push((span, lint));
            }
        }
    }
}
