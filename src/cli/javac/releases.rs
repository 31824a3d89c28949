//! `--release`, `-source` and `-target`, and the flags that they rule out.

use super::flags::Flags;
use super::{BadCall, Stop};
use crate::classfile::Jdk;
use crate::cli::{NEWEST_RELEASE, OLDEST_RELEASE};

/// `1.8` is 8, and so on up to 10.
fn number(text: Option<&String>, what: &str) -> Result<Option<u8>, BadCall> {
    let Some(text) = text else { return Ok(None) };
    let (digits, newest) = text.strip_prefix("1.").map_or((&**text, NEWEST_RELEASE), |it| (it, 10));
    match digits.parse() {
        Ok(number) if (OLDEST_RELEASE..=newest).contains(&number) => Ok(Some(number)),
        Ok(2..OLDEST_RELEASE) => Err(BadCall(format!(
            "{what} option {digits} is no longer supported. Use {OLDEST_RELEASE} or later."
        ))),
        _ => Err(BadCall(format!("invalid {} release: {text}", what.to_lowercase()))),
    }
}

fn first_given<const N: usize>(flags: [(&'static str, bool); N]) -> Option<&'static str> {
    flags.into_iter().find(|flag| flag.1).map(|flag| flag.0)
}

/// The versions of the language and of the class files.
pub(super) fn language_and_target(flags: &Flags, default: u8) -> Result<(u8, u8), BadCall> {
    let source = number(flags.source.as_ref(), "Source")?;
    let target = number(flags.target.as_ref(), "Target")?;
    let platform = &flags.platform;
    let has_system = flags.system.is_some() || platform.has_no_system;
    let upgrades = ("--upgrade-module-path", platform.upgrade_module_path.is_some());
    let rivals = [
        ("--source", source.is_some()),
        ("--target", target.is_some()),
        ("--system", has_system),
        upgrades,
    ];
    if let (Some(_), Some(flag)) = (&flags.release, platform.flag_of_java_8.or(first_given(rivals)))
    {
        return Err(BadCall(format!("option {flag} cannot be used together with --release")));
    }
    let which = if source.is_some() { "specified" } else { "default" };
    let source = source.unwrap_or(default);
    let target = target.unwrap_or(default.max(source));
    if target < source {
        return Err(BadCall(format!(
            "specified target release {target} is too old for the {which} source release {source}"
        )));
    }
    let of_modules = [
        ("--module-source-path", flags.module_sources.roots().is_some()),
        upgrades,
        ("--system", has_system),
        ("--module-path", !flags.module_path.is_empty()),
        ("--limit-modules", !platform.limited_modules.is_empty()),
        ("--add-modules", !flags.added_modules.is_empty()),
        ("--add-exports", !flags.added_exports.is_empty()),
        ("--add-reads", !flags.added_reads.is_empty()),
        ("--patch-module", !flags.patches.is_empty()),
    ];
    match if target == 8 { first_given(of_modules) } else { platform.flag_of_java_8 } {
        Some(flag) => Err(BadCall(format!("option {flag} not allowed with target {target}"))),
        None => Ok((source, target)),
    }
}

/// `--release` stands for the documented API alone.
pub(super) fn keep_system_modules_closed(flags: &Flags, jdk: &Jdk) -> Result<(), Stop> {
    let exports = flags.added_exports.iter().map(|it| ("exporting a package from", it.module));
    let reads = flags.added_reads.iter().map(|it| ("adding read edges for", it.0));
    match exports.chain(reads).find(|it| flags.release.is_some() && jdk.has_module(it.1)) {
        Some((action, module)) => Err(Stop::Error(format!(
            "{action} system module {module} is not allowed with --release"
        ))),
        None => Ok(()),
    }
}
