//! Finds the packages that one module would read from two others (JLS 7.4.3).

use super::Paths;
use super::graph::Graph;
use super::module::{Module, Origin};
use crate::model::symbols::ModuleName;
use clinit_grammar::Name;
use rustc_hash::FxHashMap;

pub struct Conflict {
    pub reader: ModuleName,
    pub package: Name,
    pub suppliers: [ModuleName; 2],
}

pub(super) fn find(graph: &Graph) -> Vec<Conflict> {
    let Paths { module_path, module_sources, platform, .. } = graph.paths;
    if module_path.is_empty()
        && module_sources.is_empty()
        && platform.upgrade_module_path.is_empty()
    {
        return Vec::new();
    }
    let current = graph.current();
    let read = graph.readable_modules();
    let conflicts = among(graph, current, read);
    // An automatic module reads the whole graph, and so does the unnamed module that it reads.
    let modules = || read.iter().filter_map(|&name| graph.module(name));
    let reads_automatic = modules().any(|module| module.origin == Origin::Automatic);
    if conflicts.is_empty() && reads_automatic && !current.is_unnamed() {
        let unnamed = graph.modules.iter().filter(|module| module.is_unnamed());
        return unnamed.flat_map(|reader| among(graph, reader, &graph.resolved())).collect();
    }
    conflicts
}

fn among(graph: &Graph, reader: &Module, read: &[ModuleName]) -> Vec<Conflict> {
    let suppliers = read.iter().filter(|&&name| name != reader.name);
    let mut first_suppliers = FxHashMap::default();
    let mut conflicts = Vec::new();
    for module in suppliers.filter_map(|&name| graph.module(name)) {
        for package in graph.exported_packages(module, reader) {
            let first = *first_suppliers.entry(package).or_insert(module.name);
            if first != module.name {
                let suppliers = [first, module.name];
                conflicts.push(Conflict { reader: reader.name, package, suppliers });
            }
        }
    }
    conflicts
}
