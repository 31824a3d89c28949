//! Warnings. Each key of `-Xlint` has a file or a folder here, and a row in `base::diagnostic::Lint`.
//!
//! `check`, `rules` and `flow` tell a [`Linter`] what they come upon, which gives javac's order.
//! `events` hands that on to the keys that are on.

mod class_order;
mod code;
mod declarations;
mod events;
mod file_order;
mod modules;
mod suppression;
mod text;
mod this_escape;
mod uses;
mod warning;

pub use class_order::{Findings, in_javac_order};
pub use code::unchecked::UncheckedCall;

pub use modules::check_module_graph;
pub use text::needs_text;
pub use this_escape::EarlyReads;
pub use uses::classfile::check_class_files;
pub use uses::rawtypes::TypeRole;

use crate::base::diagnostic::{
    Diagnostic, Lint, LintSet, Log, Phase, Place, Problem, WarningPolicy,
};
use crate::model::declare::Unit;
use crate::model::library::Library;
use crate::model::symbols::{Class, Symbol};
use crate::model::types::Types;
use clinit_grammar::{Name, arena};
use file_order::FileOrder;
use suppression::Suppressions;
use warning::{Kind, Warning};

/// What holds for all the files of a compilation.
#[derive(Clone, Copy)]
pub struct Setting {
    pub policy: WarningPolicy,
    pub library: &'static Library,
    file_order: &'static FileOrder,
    /// Only if the messages are shown with their helps.
    pub early_reads: Option<&'static EarlyReads>,
}

impl Setting {
    /// `units` are in the order of the command line.
    pub fn new(
        policy: WarningPolicy,
        library: &'static Library,
        units: &[&'static Unit],
    ) -> Setting {
        Setting {
            policy,
            library,
            file_order: arena::alloc(FileOrder::new(units)),
            early_reads: None,
        }
    }
}

/// The warnings of one file. They are plain values until `take`, since most are suppressed or
/// only counted.
pub struct Lints {
    setting: Setting,
    unit: &'static Unit,
    /// The one at hand.
    top_level: Option<&'static Class>,
    found: Vec<Warning>,
    visits: Vec<class_order::Visit>,
    suppressions: Suppressions,
    /// The kinds that the file has and that a note sums up.
    pub summarized: LintSet,
    /// The name of `jdk.unsupported`.
    unsupported_module: Name,
    safe_varargs: Vec<code::varargs::VarargsArray>,
    comments: text::dangling_doc_comments::Comments,
}

impl Lints {
    pub fn new(setting: Setting, unit: &'static Unit) -> Lints {
        Lints {
            setting,
            unit,
            top_level: None,
            found: Vec::new(),
            visits: Vec::new(),
            suppressions: Suppressions::default(),
            summarized: LintSet::default(),
            unsupported_module: Name::new("jdk.unsupported"),
            safe_varargs: Vec::new(),
            comments: Default::default(),
        }
    }

    /// Adds to the `errors` the warnings to show, of those found since this was last called.
    pub fn take(&mut self, errors: Vec<Diagnostic>) -> Findings {
        let (policy, suppressions) = (self.setting.policy, std::mem::take(&mut self.suppressions));
        let (count, mut shown) = (errors.len(), errors);
        for warning in self.found.drain(..).filter(|warning| !suppressions.hide(warning)) {
            match warning.kind {
                Kind::Mandatory(lint) if !policy.shown.contains(lint) => {
                    self.summarized = self.summarized.with(lint);
                }
                _ => shown.push(warning.into_diagnostic(self.unit.file)),
            }
        }
        if shown.len() > count {
            shown.sort_by_key(|each| (each.phase.max(Phase::Check), each.turn));
        }
        Findings { visits: std::mem::take(&mut self.visits), diagnostics: shown }
    }
}

/// The lints of a file, with what they need of the pass that is at work on it.
pub struct Linter<'a> {
    pub types: &'a Types,
    pub log: &'a mut Log,
    pub lints: &'a mut Lints,
}

impl Linter<'_> {
    #[inline]
    fn is_on(&self, lint: Lint) -> bool {
        self.lints.setting.policy.shown.contains(lint)
    }

    fn release(&self) -> u8 {
        self.types.symbols.release
    }

    fn library(&self) -> &'static Library {
        self.lints.setting.library
    }

    /// Whether javac has resolved the declaration of `symbol` when it resolves the one at `place`.
    fn knows(&self, symbol: Symbol, place: Place) -> bool {
        self.lints.setting.file_order.is_resolved_before(symbol, self.lints.unit, place.position)
    }

    /// The caller has made sure that `lint` is on, unless it is mandatory.
    fn warn(
        &mut self,
        lint: Lint,
        place: impl Into<Place>,
        concern: impl Problem + 'static,
    ) -> &mut Warning {
        let kind = if lint.is_mandatory() { Kind::Mandatory(lint) } else { Kind::Optional(lint) };
        self.add(kind, place.into(), Box::new(concern))
    }

    /// One that only `-nowarn` hides.
    fn warn_without_key(
        &mut self,
        place: impl Into<Place>,
        concern: impl Problem + 'static,
    ) -> Option<&mut Warning> {
        let is_shown = !self.lints.setting.policy.is_quiet;
        is_shown.then(|| self.add(Kind::Keyless, place.into(), Box::new(concern)))
    }

    #[cold]
    fn add(&mut self, kind: Kind, place: Place, concern: Box<dyn Problem>) -> &mut Warning {
        let moment = (self.log.phase, self.log.next_turn());
        self.lints.found.push_mut(Warning::new(kind, place, concern, moment))
    }
}
