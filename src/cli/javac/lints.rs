//! `-Xlint`, `-deprecation`, `-nowarn` and `-Werror`.

use super::BadCall;
use crate::base::diagnostic::Lint;
use crate::driver::WarningPolicy;

/// javac's keys for warnings that clinit does not give.
const UNCHECKED_KEYS: &str = "auxiliaryclass cast classfile dangling-doc-comments dep-ann divzero \
    empty exports fallthrough finally identity incubating lossy-conversions missing-explicit-ctor \
    module opens options output-file-clash overloads overrides path preview processing rawtypes \
    requires-automatic requires-transitive-automatic restricted serial static strictfp \
    synchronization text-blocks this-escape try varargs";

#[derive(Default)]
pub(super) struct LintFlags {
    /// As they follow `-Xlint:`, with a `-` for one that is turned off.
    keys: Vec<String>,
    are_errors: bool,
    is_quiet: bool,
    pub wants_help: bool,
}

fn is_unimplemented(key: &str) -> bool {
    UNCHECKED_KEYS.split(' ').any(|known| known == key)
}

fn is_valid(key: &str) -> bool {
    let name = key.strip_prefix('-').unwrap_or(key);
    matches!(key, "all" | "none") || Lint::from_key(name).is_some() || is_unimplemented(name)
}

impl LintFlags {
    /// Whether `flag` is one of these.
    pub fn accept(&mut self, flag: &str) -> Result<bool, BadCall> {
        let keys = match flag {
            "-Werror" => {
                self.are_errors = true;
                return Ok(true);
            }
            "-nowarn" => {
                self.is_quiet = true;
                return Ok(true);
            }
            "--help-lint" => {
                self.wants_help = true;
                return Ok(true);
            }
            "-Xlint" => "all",
            "-deprecation" => "deprecation",
            _ => match flag.strip_prefix("-Xlint:") {
                Some(keys) => keys,
                None => return Ok(false),
            },
        };
        if !keys.split(',').all(is_valid) {
            return Err(BadCall(format!("invalid flag: {flag}")));
        }
        self.keys.extend(keys.split(',').map(str::to_owned));
        Ok(true)
    }

    fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|given| given == key)
    }

    fn is_on(&self, key: &str, by_default: bool) -> bool {
        let is_asked_for = self.has(key) || self.has("all") || by_default && !self.has("none");
        is_asked_for && !self.has(&format!("-{key}"))
    }

    /// With `-Werror`, a key that is not implemented could change the verdict.
    pub fn policy(&self) -> Result<WarningPolicy, BadCall> {
        let is_refused = |key: &&String| is_unimplemented(key) && self.is_on(key, false);
        if self.are_errors
            && let Some(key) = self.keys.iter().find(is_refused)
        {
            return Err(BadCall(format!(
                "-Xlint:{key} with -Werror is not supported by clinit; leave one out, or use javac"
            )));
        }
        let shown = Lint::ALL.into_iter().filter(|it| self.is_on(it.key(), it.is_on_by_default()));
        Ok(WarningPolicy {
            shown: shown.collect(),
            are_errors: self.are_errors,
            is_quiet: self.is_quiet,
        })
    }

    /// For `--help-lint`.
    pub fn help() -> String {
        let row = |lint: Lint| {
            let mark = if lint.is_on_by_default() { '*' } else { ' ' };
            format!("  {mark} {:30}{}\n", lint.key(), lint.subject().replace('`', ""))
        };
        let rows: String = Lint::ALL.into_iter().map(row).collect();
        format!(
            "The keys for -Xlint, beside all and none. Those with a * are on by default.\n{rows}"
        )
    }

    /// Says so when `-Werror` guards less than it does in javac.
    pub fn caveat(&self) -> Option<&'static str> {
        (self.are_errors && self.has("all"))
            .then_some("Of -Xlint:all, clinit checks only deprecation, removal and unchecked.")
    }
}
