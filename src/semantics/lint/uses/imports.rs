//! The classes that import declarations name, which count as uses for some keys.

use super::{deprecation, proprietary};
use crate::base::diagnostic::Phase;
use crate::model::lookup::{Qualifier, place_of_name};
use crate::model::symbols::{Class, Symbol};
use crate::semantics::lint::Linter;
use clinit_grammar::ast::{Import, ImportKind};

/// The last class that an import names, with the number of identifiers up to it.
fn last_class(linter: &Linter, index: usize, import: &Import) -> Option<(&'static Class, usize)> {
    let (file, length) = (linter.lints.unit.scope.file, import.name.len());
    let qualifier = || file.qualifier(index).and_then(Qualifier::class);
    match import.kind {
        ImportKind::SingleType => Some((file.find_class(import.name.last()?.name).ok()?, length)),
        ImportKind::SingleStatic => Some((qualifier()?, length - 1)),
        ImportKind::TypeOnDemand | ImportKind::StaticOnDemand => Some((qualifier()?, length)),
        ImportKind::Module => None,
    }
}

pub fn check(linter: &mut Linter) {
    let before = linter.lints.found.len();
    for (index, import) in linter.lints.unit.syntax.imports.iter().enumerate() {
        let Some((last, length)) = last_class(linter, index, import) else { continue };

        let is_single_type = import.kind == ImportKind::SingleType;
        for (class, length) in last.enclosing_classes().zip((1..=length).rev()) {
            let (place, symbol) = (place_of_name(&import.name[..length]), Symbol::Class(class));
            // From release 9 the imported class is exempt (JLS 9.6.4.6), but not its qualifiers.
            let as_qualifier = usize::from(!is_single_type || class != last);
            let count = as_qualifier + usize::from(is_single_type && linter.release() < 9);
            if count > 0 && deprecation::is_known(linter, place, symbol) {
                (0..count).for_each(|_| deprecation::check_use(linter, place, symbol));
            }
            proprietary::check(linter, place, class);
        }
    }
    linter.lints.found[before..].iter_mut().for_each(|warning| warning.as_early_as(Phase::Declare));
}
