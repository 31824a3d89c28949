//! `module`: a name that looks like a version, and an export to a module that is not there.

use crate::base::diagnostic::{Lint, problems};
use crate::model::lookup::{dotted, place_of_name};
use crate::semantics::lint::Linter;
use clinit_grammar::Name;
use clinit_grammar::ast::{DirectiveKind, Identifier, ModuleDeclaration};

problems! {
    enum Concern {
        UnknownFriend(module: Name) => "module not found: {module}"
            caption "on no path"
            note "if the name is misspelled, the module that is meant gets no access"
            help "correct the name, or suppress the warning if that module is built later",
        TerminalDigits(part: Name) => "module name component {part} should avoid terminal digits"
            caption "ends in a digit"
            note "a name should stay the same from one version to the next"
            help "leave the version out of the name",
    }
}

pub fn check_friends(linter: &mut Linter, syntax: &ModuleDeclaration) {
    let granting = syntax.directives.iter().filter(|each| each.kind != DirectiveKind::Provides);
    for &friend in granting.flat_map(|directive| directive.targets) {
        if linter.library().module_version(dotted(friend)).is_none() {
            linter.warn(
                Lint::Module,
                place_of_name(friend),
                Concern::UnknownFriend(dotted(friend)),
            );
        }
    }
}

pub fn check_name(linter: &mut Linter, name: &[Identifier]) {
    for (index, part) in name.iter().enumerate().rev() {
        if part.name.as_str().ends_with(|last: char| last.is_ascii_digit()) {
            linter.warn(
                Lint::Module,
                place_of_name(&name[..=index]),
                Concern::TerminalDigits(part.name),
            );
        }
    }
}
