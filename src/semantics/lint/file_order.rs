//! What javac knows by the time it reads a declaration.
//!
//! It resolves the files one by one, and earlier those that a file names. Until then it does not
//! know that a class is auxiliary or has `@Deprecated`, and so gives no warning. Where the order
//! is in doubt, neither does clinit.

use crate::base::source::SourceFile;
use crate::model::declare::{SourceClass, Unit};
use crate::model::lookup::dotted;
use crate::model::symbols::Symbol;
use clinit_grammar::{Name, Position};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

pub struct FileOrder {
    units: Vec<&'static Unit>,
    numbers: OnceLock<Numbers>,
}

#[derive(Default)]
struct Numbers {
    /// By the address of the file.
    of_file: FxHashMap<usize, usize>,
    /// That of the first file in a package or with an import from it.
    of_first_mention: FxHashMap<Name, usize>,
}

fn address(file: &SourceFile) -> usize {
    std::ptr::from_ref(file).addr()
}

impl Numbers {
    fn of(units: &[&'static Unit]) -> Numbers {
        let mut numbers = Numbers::default();
        for (number, unit) in units.iter().enumerate() {
            numbers.of_file.insert(address(unit.file), number);
            let imported = unit.syntax.imports.iter().map(|import| import.name);
            let prefixes =
                imported.flat_map(|name| (1..=name.len()).map(|end| dotted(&name[..end])));
            for package in prefixes.chain([unit.scope.file.package.name]) {
                numbers.of_first_mention.entry(package).or_insert(number);
            }
        }
        numbers
    }
}

impl FileOrder {
    /// `units` are in the order of the command line.
    pub fn new(units: &[&'static Unit]) -> FileOrder {
        FileOrder { units: units.to_vec(), numbers: OnceLock::new() }
    }

    /// Whether the declaration of `symbol` is surely resolved before the one at `position`.
    pub(super) fn is_resolved_before(
        &self,
        symbol: Symbol,
        unit: &Unit,
        position: Position,
    ) -> bool {
        let Some(source) = SourceClass::of(symbol.home()) else { return true };
        let file = source.header_scope.file.source;
        if std::ptr::eq(file, unit.file) {
            return source.syntax.span.end <= position;
        }
        let numbers = self.numbers.get_or_init(|| Numbers::of(&self.units));
        let [theirs, own] = [file, unit.file].map(|file| numbers.of_file.get(&address(file)));
        let first_mention = numbers.of_first_mention.get(&unit.scope.file.package.name);
        theirs.is_some() && theirs < own && theirs <= first_mention
    }
}
