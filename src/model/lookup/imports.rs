//! The outermost scope of a file: its imports and its package (JLS 7.5).
//!
//! An import is resolved when a name first needs it, since it may lead through a class whose
//! supertypes in turn need the imports.

use super::import_index::{ImportIndex, MANY_IMPORTS};
use super::{
    Miss, NameProblem, Qualifier, Viewer, find_field, find_member_class, member_methods,
    report_miss,
};
use crate::base::diagnostic::{Log, Phase, Place};
use crate::base::source::SourceFile;
use crate::model::symbols::{Class, Nesting, Package, Symbol, Symbols, Visibility, first_result};
use crate::model::types::Types;
use clinit_grammar::ast::{CompilationUnit, Identifier, Import, ImportKind, List};
use clinit_grammar::{Name, names};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::{Mutex, OnceLock, PoisonError};

pub struct FileScope {
    pub symbols: &'static Symbols,
    pub source: &'static SourceFile,
    pub package: &'static Package,
    pub anonymous_bases: List<Identifier>,
    imports: List<Import>,
    index: OnceLock<Box<ImportIndex>>,
    /// A compact source file imports `java.base` (JLS 7.3).
    is_compact: bool,
    /// Most files have none, and each name that is no variable would search them.
    has_static_imports: bool,
    declared: OnceLock<&'static [&'static Class]>,
    /// Every class name found so far.
    classes: Mutex<FxHashMap<Name, &'static Class>>,
    /// For each import, what all but its last name, or all before its `*`, stands for.
    qualifiers: Box<[OnceLock<Option<Qualifier>>]>,
    module_packages: OnceLock<Vec<&'static Package>>,
}

pub fn dotted(name: &[Identifier]) -> Name {
    let parts: Vec<_> = name.iter().map(|part| part.name.as_str()).collect();
    Name::new(&parts.join("."))
}

/// javac's caret is at the last dot.
pub fn place_of_name(name: &[Identifier]) -> Place {
    match name {
        [first, .., last] => {
            Place { position: last.span.start - 1, span: first.span.to(last.span) }
        }
        _ => name.first().map(|&only| only.into()).unwrap_or_default(),
    }
}

pub fn top_level_class(package: &'static Package, name: Name) -> Option<&'static Class> {
    package
        .find_class(name)
        .filter(|class| !name.has_dollar() || class.outline().nesting == Nesting::TopLevel)
}

fn is_static(kind: ImportKind) -> bool {
    matches!(kind, ImportKind::SingleStatic | ImportKind::StaticOnDemand)
}

impl FileScope {
    pub fn new(
        source: &'static SourceFile,
        package: &'static Package,
        CompilationUnit { imports, classes, anonymous_bases, .. }: CompilationUnit,
    ) -> FileScope {
        FileScope {
            symbols: package.symbols,
            source,
            package,
            imports,
            index: OnceLock::new(),
            anonymous_bases,
            is_compact: classes.iter().any(|class| class.is_implicit),
            has_static_imports: imports.iter().any(|it| is_static(it.kind)),
            declared: OnceLock::new(),
            classes: Mutex::default(),
            qualifiers: imports.iter().map(|_| OnceLock::new()).collect(),
            module_packages: OnceLock::new(),
        }
    }

    pub fn viewer(&self) -> Viewer {
        Viewer { package: self.package, class: None, selects_super: false }
    }

    pub fn set_declared_classes(&self, classes: &'static [&'static Class]) {
        self.declared.get_or_init(|| classes);
    }

    /// The top-level classes of this file.
    pub fn declared_classes(&self) -> &'static [&'static Class] {
        self.declared.get().copied().unwrap_or_default()
    }

    fn remember(&self, name: Name, class: &'static Class) {
        self.classes.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert(class);
    }

    fn remembered(&self, name: Name) -> Option<&'static Class> {
        self.classes.lock().unwrap_or_else(PoisonError::into_inner).get(&name).copied()
    }

    /// A name that starts with a package. The error has the number of identifiers that were read.
    fn resolve_qualified(
        &self,
        name: &[Identifier],
    ) -> Result<Qualifier, (usize, Qualifier, Miss)> {
        let mut found = Qualifier::Package(self.symbols.package(names::EMPTY));
        for (index, part) in name.iter().enumerate() {
            found = match found {
                Qualifier::Package(root) if index == 0 => {
                    Qualifier::Package(root.subpackage(part.name))
                }
                _ => found.select(self.viewer(), part.name).map_err(|it| (index + 1, found, it))?,
            };
        }
        Ok(found)
    }

    fn qualifier_of(import: &Import) -> &[Identifier] {
        match import.kind {
            ImportKind::SingleType | ImportKind::SingleStatic => {
                import.name.split_last().map_or(&[], |(_, qualifier)| qualifier)
            }
            _ => import.name,
        }
    }

    pub fn qualifier(&self, index: usize) -> Option<Qualifier> {
        *first_result(&self.qualifiers[index], || {
            self.resolve_qualified(FileScope::qualifier_of(&self.imports[index])).ok()
        })
    }

    /// What the imports of these kinds that could supply `name` import from.
    fn sources(
        &self,
        kinds: [ImportKind; 2],
        name: Name,
    ) -> impl Iterator<Item = (ImportKind, Option<Qualifier>)> {
        let supplies = move |import: &Import| {
            kinds.contains(&import.kind)
                && (matches!(import.kind, ImportKind::TypeOnDemand | ImportKind::StaticOnDemand)
                    || import.name.last().is_some_and(|last| last.name == name))
        };
        let (indexed, unindexed) = if self.imports.len() < MANY_IMPORTS {
            (Vec::new(), 0..self.imports.len())
        } else {
            let build = || Box::new(ImportIndex::new(self.symbols, self.imports));
            (first_result(&self.index, build).places(name), 0..0)
        };
        let places = indexed.into_iter().chain(unindexed);
        let matching = places.filter(move |&place| supplies(&self.imports[place]));
        matching.map(|place| (self.imports[place].kind, self.qualifier(place)))
    }

    /// The classes whose static members named `name` are imported: first singly, then on demand.
    pub fn static_import_sources(&self, name: Name) -> [SmallVec<[&'static Class; 4]>; 2] {
        if !self.has_static_imports {
            return Default::default();
        }
        let [single, mut on_demand] =
            [ImportKind::SingleStatic, ImportKind::StaticOnDemand].map(|kind| {
                self.sources([kind; 2], name)
                    .filter_map(|(_, source)| source?.class())
                    .collect::<SmallVec<_>>()
            });
        // Where several inherit one member, javac's class files name the last.
        on_demand.reverse();
        [single, on_demand]
    }

    fn imported_class(
        &self,
        kind: ImportKind,
        source: Qualifier,
        name: Name,
    ) -> Option<&'static Class> {
        let is_static = is_static(kind);
        let class = match source {
            Qualifier::Package(_) if is_static => return None,
            Qualifier::Package(package) => top_level_class(package, name)?,
            Qualifier::Type(ty) if kind == ImportKind::TypeOnDemand => {
                super::declared_member_class(ty.class()?, name)?
            }
            Qualifier::Type(ty) => find_member_class(self.viewer(), ty.class()?, name).ok()?,
        };
        (self.viewer().can_access_class(class) && (!is_static || class.flags().is_static()))
            .then_some(class)
    }

    pub fn find_class(&self, name: Name) -> Result<&'static Class, Miss> {
        if let Some(class) = self.remembered(name) {
            return Ok(class);
        }
        let class = self.search_class(name)?;
        self.remember(name, class);
        Ok(class)
    }

    /// In the order of shadowing (JLS 6.4.1).
    fn search_class(&self, name: Name) -> Result<&'static Class, Miss> {
        let imported = |kinds| {
            let sources = self.sources(kinds, name);
            sources.filter_map(move |(kind, source)| self.imported_class(kind, source?, name))
        };
        let in_package = |package| {
            top_level_class(package, name).filter(|&class| self.viewer().can_access_class(class))
        };
        let single = imported([ImportKind::SingleType, ImportKind::SingleStatic]);
        // The class of a compact source file has no name (JLS 8.1.8).
        let own = || {
            top_level_class(self.package, name)
                .filter(|class| !class.flags().contains(crate::model::symbols::Flags::IMPLICIT))
        };
        if let Some(class) = only_one(name, single)?.or_else(own) {
            return Ok(class);
        }
        let on_demand = imported([ImportKind::TypeOnDemand, ImportKind::StaticOnDemand]);
        let implicit = in_package(self.symbols.known().object.package);
        if let Some(class) = only_one(name, on_demand.chain(implicit))? {
            return Ok(class);
        }
        let from_modules = self.module_packages().iter().copied().filter_map(in_package);
        only_one(name, from_modules)?.ok_or_else(|| self.miss_of(name))
    }

    /// A class that a static import offers twice is not imported at all.
    fn miss_of(&self, name: Name) -> Miss {
        let sources = self.static_import_sources(name).into_iter().flatten();
        let mut misses =
            sources.filter_map(|class| find_member_class(self.viewer(), class, name).err());
        misses.find(|miss| matches!(miss, Miss::Ambiguous(..))).unwrap_or(Miss::NotFound)
    }

    fn module_packages(&self) -> &[&'static Package] {
        first_result::<Vec<_>>(&self.module_packages, || {
            let written = self.imports.iter().filter(|import| import.kind == ImportKind::Module);
            let implicit = self.is_compact.then(|| Name::new("java.base"));
            let modules = written.map(|import| dotted(import.name)).chain(implicit);
            let imported = |module| self.symbols.finder.imported_packages(module, self.package);
            let packages = modules.flat_map(imported).flatten();
            packages.map(|package| self.symbols.package(package)).collect()
        })
    }

    pub fn check_imports(&self, types: &Types, log: &mut Log) {
        let own = || self.declared_classes().iter().map(|&it| (it.outline().simple_name, it));
        let mut singles: FxHashMap<Name, SmallVec<[(&'static Class, ImportKind); 1]>> =
            FxHashMap::default();
        for import in self.imports {
            let (Some(class), Some(last)) =
                (self.check_import(types, import, log), import.name.last())
            else {
                continue;
            };
            let conflicts = |name: Name, other: &'static Class| name == last.name && other != class;
            // Two static imports of one name are wrong only where that is used.
            let is_rival = |kind: ImportKind| !is_static(kind) || !is_static(import.kind);
            let namesakes = singles.entry(last.name).or_default();
            if let Some(&(other, kind)) =
                namesakes.iter().find(|&&(other, kind)| other != class && is_rival(kind))
            {
                let kind = if is_static(kind) { "static " } else { "" };
                log.error(
                    import.span,
                    NameProblem::ImportConflictsWithImport(kind, other.to_string()),
                );
            } else if own().any(|(name, other)| conflicts(name, other)) {
                log.error(import.span, NameProblem::ImportConflictsWithClass(last.name));
            }
            if !namesakes.contains(&(class, import.kind)) {
                namesakes.push((class, import.kind));
            }
        }
    }

    /// Returns the class that a single import brings.
    fn check_import(
        &self,
        types: &Types,
        import: &Import,
        log: &mut Log,
    ) -> Option<&'static Class> {
        if import.kind == ImportKind::Module {
            if let Err(headline) =
                self.symbols.finder.imported_packages(dotted(import.name), self.package)
            {
                log.error(import.span, NameProblem::ModuleImport(headline));
            }
            return None;
        }
        let last = import.name.last()?;
        let name = match import.kind {
            ImportKind::SingleType => import.name,
            _ => FileScope::qualifier_of(import),
        };
        let found = match self.resolve_qualified(name) {
            Ok(found) => found,
            Err((length, qualifier, miss)) => {
                let (place, name) = (place_of_name(&name[..length]), name[length - 1].name);
                report_miss(log, place, miss, "class", name, Some(qualifier));
                return None;
            }
        };
        let package = found.class().map(|class| class.package).or(found.package())?;
        if let Visibility::Hidden(reason) = package.visibility_in(self.package) {
            let length = package.name.as_str().split('.').count().min(name.len());
            let error =
                log.error(place_of_name(&name[..length]), NameProblem::InvisiblePackage(package));
            error.detail(format_args!("({reason})"));
            return None;
        }
        let Some(class) = found.class() else {
            if import.kind != ImportKind::TypeOnDemand {
                let (class, package) = name.split_last()?;
                let package = Qualifier::Package(self.symbols.package(dotted(package)));
                report_miss(
                    log,
                    place_of_name(name),
                    Miss::NotFound,
                    "class",
                    class.name,
                    Some(package),
                );
                if import.kind == ImportKind::SingleStatic {
                    log.error(last.span, NameProblem::StaticImportSource);
                }
            } else if !package.exists() {
                log.error(import.span, NameProblem::UnknownPackage(package));
            }
            return None;
        };
        if class.outline().nesting == Nesting::Member
            && class.qualified_name() != dotted(name).as_str()
        {
            log.error(place_of_name(name), NameProblem::NonCanonicalImport(class));
        }
        if import.kind == ImportKind::SingleStatic && !self.has_static(types, class, last.name) {
            let phase = std::mem::replace(&mut log.phase, Phase::StaticImports);
            report_miss(log, import.span.into(), Miss::NotFound, "static", last.name, Some(found));
            log.phase = phase;
        }
        match import.kind {
            ImportKind::SingleType => Some(class),
            ImportKind::SingleStatic => self.imported_class(import.kind, found, last.name),
            _ => None,
        }
    }

    fn has_static(&self, types: &Types, class: &'static Class, name: Name) -> bool {
        let (viewer, site) = (self.viewer(), class.erasure());
        let is_usable =
            |member: Symbol| member.flags().is_static() && viewer.can_access(types, site, member);
        let has_class = match find_member_class(viewer, class, name) {
            Ok(member) => member.flags().is_static(),
            Err(miss) => matches!(miss, Miss::Ambiguous(..)),
        };
        has_class
            || match find_field(types, viewer, site, name) {
                Ok(field) => field.flags.is_static(),
                Err(miss) => matches!(miss, Miss::Ambiguous(..)),
            }
            || member_methods(types, class, name).into_iter().map(Symbol::Method).any(is_usable)
    }
}

fn only_one(
    name: Name,
    mut classes: impl Iterator<Item = &'static Class>,
) -> Result<Option<&'static Class>, Miss> {
    let Some(first) = classes.next() else { return Ok(None) };
    match classes.find(|&other| other != first) {
        Some(other) => Err(Miss::Ambiguous(name, Symbol::Class(first), Symbol::Class(other))),
        None => Ok(Some(first)),
    }
}
