//! Which imports could supply a name, for a file with too many to try each.

use super::top_level_class;
use crate::model::symbols::{Package, Symbols};
use clinit_grammar::Name;
use clinit_grammar::ast::{Identifier, Import, ImportKind};
use rustc_hash::FxHashMap;

/// Fewer imports than this cost less to try than to index.
pub(super) const MANY_IMPORTS: usize = 64;

/// Imports are known by their places in the file's list.
#[derive(Default)]
pub(super) struct ImportIndex {
    by_name: FxHashMap<&'static str, Vec<usize>>,
    /// The imports on demand whose names are not indexed.
    others: Vec<usize>,
}

/// `None` if a class is among the identifiers. This needs no supertypes, and so no imports.
fn package_named(symbols: &'static Symbols, name: &[Identifier]) -> Option<&'static Package> {
    let (first, rest) = name.split_first()?;
    rest.iter().try_fold(symbols.package(first.name), |package, part| {
        top_level_class(package, part.name).is_none().then(|| package.subpackage(part.name))
    })
}

impl ImportIndex {
    pub fn new(symbols: &'static Symbols, imports: &[Import]) -> ImportIndex {
        let on_demand = imports.iter().filter(|import| import.kind == ImportKind::TypeOnDemand);
        let lists_packages = on_demand.count() >= MANY_IMPORTS;
        let mut index = ImportIndex::default();
        for (place, import) in imports.iter().enumerate() {
            let names = match import.kind {
                ImportKind::SingleType | ImportKind::SingleStatic => {
                    import.name.last().map(|last| vec![last.name.as_str()])
                }
                ImportKind::TypeOnDemand if lists_packages => {
                    package_named(symbols, import.name).and_then(Package::possible_classes)
                }
                _ => None,
            };
            if names.is_none() {
                index.others.push(place);
            }
            for name in names.into_iter().flatten() {
                index.by_name.entry(name).or_default().push(place);
            }
        }
        index
    }

    /// In the order of the file.
    pub fn places(&self, name: Name) -> Vec<usize> {
        let named = Package::file_stems(name).filter_map(|stem| self.by_name.get(stem));
        let mut places: Vec<usize> = named.flatten().chain(&self.others).copied().collect();
        places.sort();
        places.dedup();
        places
    }
}
