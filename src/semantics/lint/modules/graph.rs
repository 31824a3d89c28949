//! `incubating`, and the part of `options` that needs the module graph. Also, without a key, a
//! package that is declared twice.

use crate::base::diagnostic::{Diagnostic, Lint, Phase, WarningPolicy, problems};
use crate::model::declare::Unit;
use crate::model::library::{Library, Paths};
use crate::model::lookup::{dotted, place_of_name};
use crate::model::symbols::Commas;
use clinit_grammar::Name;
use rustc_hash::FxHashSet;

problems! {
    enum Concern {
        IncubatingModules(names: String) => "using incubating module(s): {names}"
            note "such a module may change or go away in the next release",
        UnknownModuleInFlag(flag: &'static str, module: Name) =>
            "module name in {flag} option not found: {module}"
            help "correct the name, or leave the flag out",
        SecondPackageInfo(package: Name) =>
            "a package-info.java file has already been seen for package {package}"
            caption "declared again"
            help "merge the two files",
    }
}

fn unknown_modules(library: &Library, paths: &Paths) -> impl Iterator<Item = Concern> {
    let reads = paths.added_reads.iter().map(|(from, to)| ("--add-reads", *from, to));
    let exports =
        paths.added_exports.iter().map(|each| ("--add-exports", each.module, &each.target));
    let is_unknown =
        |&name: &Name| name.as_str() != "ALL-UNNAMED" && library.module_version(name).is_none();
    let mut seen = FxHashSet::default();
    reads.chain(exports).filter_map(move |(flag, module, target)| {
        let unknown = [module, Name::new(target)].into_iter().find(is_unknown)?;
        seen.insert((flag, unknown)).then_some(Concern::UnknownModuleInFlag(flag, unknown))
    })
}

fn repeated_packages(units: &[&'static Unit]) -> impl Iterator<Item = Diagnostic> {
    let mut seen = FxHashSet::default();
    let without_classes = units.iter().filter(|unit| unit.classes.is_empty());
    without_classes.filter(|unit| unit.file.file_name() == "package-info.java").filter_map(
        move |unit| {
            let name = unit
                .syntax
                .package
                .map(|package| package.name)
                .filter(|name| !seen.insert(dotted(name)))?;
            let concern = Concern::SecondPackageInfo(dotted(name));
            Some(
                Diagnostic::error(Phase::Enter, unit.file, place_of_name(name), concern)
                    .into_warning(None),
            )
        },
    )
}

pub fn check_module_graph(
    library: &Library,
    paths: &Paths,
    units: &[&'static Unit],
    policy: WarningPolicy,
) -> Vec<Diagnostic> {
    let warning = |lint, concern: Concern| {
        Diagnostic::unplaced(Phase::Enter, &concern).into_warning(Some(lint))
    };
    let mut warnings = Vec::new();
    if policy.shown.contains(Lint::Incubating)
        && let names @ [_, ..] = &library.incubating_modules()[..]
    {
        warnings
            .push(warning(Lint::Incubating, Concern::IncubatingModules(Commas(names).to_string())));
    }
    if policy.shown.contains(Lint::Options) {
        warnings
            .extend(unknown_modules(library, paths).map(|concern| warning(Lint::Options, concern)));
    }
    if !policy.is_quiet {
        warnings.extend(repeated_packages(units));
    }
    warnings
}
