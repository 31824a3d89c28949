//! `options`: flags that are obsolete, or that do not do what they seem to.

use crate::base::diagnostic::{Diagnostic, Lint, Phase, WarningPolicy, problems};
use crate::cli::javac::flags::Flags;
use crate::cli::{NEWEST_RELEASE, OLDEST_RELEASE};

problems! {
    enum Concern {
        SourceWithoutLibrary(library: &'static str, source: u8, given: String) =>
            "{library} is not set in conjunction with -source {source}"
            detail "the class files may use an API that JDK {source} does not have"
            detail "--release {source} in place of {given} rules that out",
        ObsoleteRelease(side: &'static str, release: u8) =>
            "{side} value {release} is obsolete and will be removed in a future release",
        ObsoleteAdvice => "To suppress warnings about obsolete options, use -Xlint:-options.",
        OpensWithoutEffect => "--add-opens has no effect at compile time",
    }
}

/// The first JDK that calls release 8 obsolete.
const OBSOLETE_SINCE: u8 = 21;

pub fn option_warnings(
    flags: &Flags,
    [source, target]: [u8; 2],
    policy: WarningPolicy,
) -> Vec<Diagnostic> {
    let mut concerns = Vec::new();
    let names_library = flags.release.is_some()
        || flags.platform.replaces_jdk()
        || flags.system.is_some() && source > 8;
    if flags.source.is_some() && source < policy.jdk.min(NEWEST_RELEASE) && !names_library {
        let library =
            if source > 8 { "location of system modules" } else { "bootstrap class path" };
        let with_target = flags.target.as_ref().map(|_| format!(" -target {target}"));
        let given = format!("-source {source}{}", with_target.unwrap_or_default());
        concerns.push(Concern::SourceWithoutLibrary(library, source, given));
    }
    if source == OLDEST_RELEASE && policy.jdk >= OBSOLETE_SINCE {
        concerns.push(Concern::ObsoleteRelease("source", source));
        concerns.extend(
            (target == OLDEST_RELEASE).then_some(Concern::ObsoleteRelease("target", target)),
        );
        concerns.push(Concern::ObsoleteAdvice);
    }
    concerns.extend(flags.lints.adds_opens.then_some(Concern::OpensWithoutEffect));
    let shown = concerns.iter().filter(|_| policy.shown.contains(Lint::Options));
    shown
        .map(|concern| {
            Diagnostic::unplaced(Phase::Syntax, concern).into_warning(Some(Lint::Options))
        })
        .collect()
}
