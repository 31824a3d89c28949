//! What only annotation processors ask of the paths: all that a package or a module holds.

use super::binary::BinaryClass;
use super::module::{DESCRIPTOR_FILE, Module, Origin};
use super::{Library, folder_of};
use crate::classfile::{ClassFile, Damage, Entry, Location};
use crate::model::symbols::{Class, ModuleName, Package, Symbols};
use clinit_grammar::{Name, arena, names};
use ristretto_classfile::attributes::{Attribute, ModuleAccessFlags, RequiresFlags};
use std::path::Path;

pub enum Directive {
    Requires {
        module: ModuleName,
        is_transitive: bool,
        is_static: bool,
        is_mandated: bool,
    },
    /// A package, and the modules after `to`.
    Exports(Name, Vec<ModuleName>),
    Opens(Name, Vec<ModuleName>),
    Uses(&'static Class),
    Provides(&'static Class, Vec<&'static Class>),
}

/// What the paths have of a module.
#[derive(Default)]
pub struct ModuleContents {
    /// Its `module-info.class`, for the annotations.
    pub declaration: Option<&'static Class>,
    pub is_open: bool,
    pub is_automatic: bool,
    pub directives: Vec<Directive>,
    pub packages: Vec<Name>,
}

pub fn class_file_path(class: &'static Class) -> Option<&'static Path> {
    BinaryClass::of(class).map(|binary| binary.path.as_path())
}

/// How many of a compiled class's methods precede its `<clinit>`, if it has one.
pub fn place_of_initializer(class: &'static Class) -> Option<usize> {
    let binary = BinaryClass::of(class)?;
    let place = binary.file.methods.iter().position(|method| method.name == "<clinit>")?;
    let before = binary.file.methods[..place].iter().filter(|it| binary.is_declared_method(it));
    Some(before.count().min(class.members().methods.len()))
}

impl Library {
    /// The names of the modules in the graph, the unnamed one too.
    pub fn module_graph(&self) -> Vec<ModuleName> {
        let mut roots = self.graph.resolved();
        // Of the JDK, only those with an API are there by default (JEP 261).
        roots.retain(|&name| {
            let has_api = |module: &Module| module.descriptor().exports.values().any(Vec::is_empty);
            self.paths
                .added_modules
                .iter()
                .any(|added| [name.as_str(), "ALL-SYSTEM"].contains(&added.as_str()))
                || name == self.current_module()
                || self.graph.module(name).is_some_and(|it| it.origin != Origin::Jdk || has_api(it))
        });
        roots.push(Name::new("java.base"));
        let mut all = self.graph.closure(roots, false);
        all.push(names::EMPTY);
        all
    }

    /// The names, without extension, of the package's class files and sources.
    pub fn files_in(&'static self, package: &'static Package) -> Vec<String> {
        let folder = folder_of(package.name);
        let stems = |(location, extension): (&Location, &'static str)| {
            let files = location.ordered_files(&folder).into_iter();
            files.filter_map(move |file| Some(file.strip_suffix(extension)?.to_owned()))
        };
        self.places(package).flat_map(stems).collect()
    }

    /// Makes `class` that of a class file which is on no path.
    pub fn define_from(&'static self, class: &'static Class, entry: Entry) {
        match self.decode(class, entry) {
            Ok(binary) => _ = class.define(arena::alloc(binary)),
            Err(error) => self.faults.add(class, error),
        }
        class.package.mark_as_having_sources();
    }

    /// From a class file only: a source of that name declares no class.
    pub fn package_info(&'static self, package: &'static Package) -> Option<&'static Class> {
        let (folder, searches) = (folder_of(package.name), self.searches(self.home(package)?));
        let entry = searches.iter().find_map(|it| it.read_class(&folder, "package-info.class"))?;
        self.unlisted_class(package, entry.ok()?)
    }

    fn unlisted_class(
        &'static self,
        package: &'static Package,
        entry: Entry,
    ) -> Option<&'static Class> {
        let (class, file) = (Class::unlisted(package), ClassFile::parse(entry.bytes).ok()?);
        class.set_binary_name(Name::new(file.name));
        class.define(arena::alloc(BinaryClass { file, path: entry.path, faults: &self.faults }));
        Some(class)
    }

    pub fn contents_of(
        &'static self,
        name: ModuleName,
        symbols: &'static Symbols,
    ) -> ModuleContents {
        let Some(module) = self.graph.module(name) else { return ModuleContents::default() };
        let output = module.output.iter();
        let entry =
            module.locations.iter().chain(output).find_map(|it| it.read("", DESCRIPTOR_FILE));
        let entry = entry.filter(|_| module.descriptor().is_declared).and_then(Result::ok);
        let mut contents = ModuleContents {
            declaration: entry
                .and_then(|it| self.unlisted_class(symbols.package(names::EMPTY), it)),
            is_automatic: module.origin == Origin::Automatic,
            packages: packages_of(module),
            ..ModuleContents::default()
        };
        if let Some((class, binary)) =
            contents.declaration.and_then(|it| Some((it, BinaryClass::of(it)?)))
        {
            binary.recorded(class, read_directives(&binary.file, symbols, &mut contents));
        }
        contents
    }
}

fn packages_of(module: &Module) -> Vec<Name> {
    let mut packages = Vec::from_iter(module.descriptor().packages.iter().copied());
    packages.extend(module.archived_packages());
    packages.sort_by_key(|package| package.as_str());
    packages.dedup();
    packages
}

/// JVMS 4.7.25
fn read_directives(
    file: &ClassFile,
    symbols: &'static Symbols,
    contents: &mut ModuleContents,
) -> Result<(), Damage> {
    let Some(Attribute::Module { flags, requires, exports, opens, uses, provides, .. }) =
        file.attributes.decode("Module")?
    else {
        return Ok(());
    };
    let name = |index| file.name_at(index).map(|name| Name::new(&name.replace('/', ".")));
    let names = |indices: Vec<u16>| indices.into_iter().map(name).collect::<Result<_, _>>();
    let class = |index| file.name_at(index).map(|name| symbols.class(name));
    contents.is_open = flags.contains(ModuleAccessFlags::OPEN);
    let directives = &mut contents.directives;
    for row in requires {
        directives.push(Directive::Requires {
            module: name(row.index)?,
            is_transitive: row.flags.contains(RequiresFlags::TRANSITIVE),
            is_static: row.flags.contains(RequiresFlags::STATIC_PHASE),
            is_mandated: row.flags.contains(RequiresFlags::MANDATED),
        });
    }
    for row in exports {
        directives.push(Directive::Exports(name(row.index)?, names(row.to_index)?));
    }
    for row in opens {
        directives.push(Directive::Opens(name(row.index)?, names(row.to_index)?));
    }
    for row in provides {
        let providers = row.with_index.into_iter().map(class).collect::<Result<_, _>>()?;
        directives.push(Directive::Provides(class(row.index)?, providers));
    }
    for index in uses {
        directives.push(Directive::Uses(class(index)?));
    }
    Ok(())
}
