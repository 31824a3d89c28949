//! `-Xlint`, `-deprecation`, `-nowarn` and `-Werror`, and the warnings about the command line.

mod options;
mod path;

pub(super) use options::option_warnings;
pub(in crate::cli) use path::path_warnings;

use super::BadCall;
use crate::base::diagnostic::{Diagnostic, Lint, Severity, WarningPolicy};
use crate::driver::Outcome;
use std::path::Path;

#[derive(Default)]
pub(super) struct LintFlags {
    /// As they follow `-Xlint:`, with a `-` for one that is turned off.
    keys: Vec<String>,
    are_errors: bool,
    is_quiet: bool,
    allows_internals: bool,
    pub wants_help: bool,
    /// `--add-opens`, whose only effect is a warning.
    pub adds_opens: bool,
}

impl LintFlags {
    /// Whether `flag` is one of these.
    pub fn accept(&mut self, flag: &str) -> Result<bool, BadCall> {
        match flag {
            "-Werror" => self.are_errors = true,
            "-nowarn" => self.is_quiet = true,
            "--help-lint" => self.wants_help = true,
            "-Xlint" => self.keys.push("all".into()),
            "-deprecation" => self.keys.push("deprecation".into()),
            _ if flag.starts_with("-XDignore.symbol.file") => self.allows_internals = true,
            _ => {
                let Some(keys) = flag.strip_prefix("-Xlint:") else { return Ok(false) };
                if !keys.split(',').all(WarningPolicy::is_key) {
                    return Err(BadCall(format!("invalid flag: {flag}")));
                }
                self.keys.extend(keys.split(',').map(str::to_owned));
            }
        }
        Ok(true)
    }

    /// `release` is that of the language.
    pub fn policy(&self, release: u8, jdk: u8) -> WarningPolicy {
        let LintFlags { are_errors, allows_internals, .. } = *self;
        let policy = WarningPolicy {
            are_errors,
            allows_internals,
            ..WarningPolicy::new(&self.keys, release, jdk)
        };
        if self.is_quiet { policy.quieted() } else { policy }
    }
}

fn files_with(warnings: &[Diagnostic], lint: Lint) -> Vec<&'static Path> {
    let of_kind = warnings.iter().filter(|warning| warning.lint == Some(lint));
    let mut files =
        Vec::from_iter(of_kind.filter_map(|warning| Some(warning.file?.path.as_path())));
    files.dedup();
    files
}

/// Of the warnings beyond the first `limit`, notes stand in for the mandatory ones.
pub(super) fn sum_up_excess(outcome: &mut Outcome, limit: usize) {
    let mut room = 0..limit;
    let is_excess = |each: &mut Diagnostic| {
        each.severity == Severity::Warning && room.next().is_none() && each.is_mandatory
    };
    let excess = Vec::from_iter(outcome.diagnostics.extract_if(.., is_excess));
    for lint in Lint::ALL {
        let (hidden, shown) = (files_with(&excess, lint), files_with(&outcome.diagnostics, lint));
        let are_more = hidden.len() > 1 || hidden.first().is_some_and(|only| shown.contains(only));
        outcome.notes.extend(lint.summary(&hidden, are_more));
    }
}
