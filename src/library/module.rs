//! One module: where its classes are, and what its declaration says (JLS 7.7).

use crate::classpath::{ClassFile, Damage, Location, ReadError};
use crate::lookup::dotted;
use clinit_grammar::ast::{self, DirectiveKind};
use clinit_grammar::{Name, names};
use ristretto_classfile::attributes::{Attribute, RequiresFlags};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;
use std::sync::OnceLock;

pub(super) const DESCRIPTOR_FILE: &str = "module-info.class";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Jdk,
    ModulePath,
    /// A plain jar on the module path.
    Automatic,
    Source,
    Unnamed,
}

pub(super) struct Module {
    pub name: Name,
    pub origin: Origin,
    /// Searched first, for classes and sources.
    pub patches: Vec<Location>,
    pub locations: Vec<Location>,
    pub descriptor: OnceLock<Descriptor>,
}

#[derive(Default)]
pub(super) struct Descriptor {
    pub version: Option<&'static str>,
    /// Each with whether it is transitive.
    pub requires: Vec<(Name, bool)>,
    /// A package's friends; none if it is exported to all.
    pub exports: FxHashMap<Name, Vec<Name>>,
    /// With dots. It may be incomplete for a module that is not in the JDK's image.
    pub packages: FxHashSet<Name>,
    /// A module without a declaration exports all that it has.
    pub is_declared: bool,
}

impl Descriptor {
    pub fn from_syntax(syntax: &ast::ModuleDeclaration) -> Descriptor {
        let mut descriptor = Descriptor { is_declared: true, ..Descriptor::default() };
        for directive in syntax.directives {
            match directive.kind {
                DirectiveKind::Requires { is_transitive, .. } => {
                    descriptor.requires.push((dotted(directive.name), is_transitive));
                }
                DirectiveKind::Exports => {
                    let friends = directive.targets.iter().map(|target| dotted(target));
                    descriptor.exports.insert(dotted(directive.name), friends.collect());
                }
                _ => {}
            }
        }
        descriptor
    }

    /// The module's name and descriptor, if the location has a `module-info.class`.
    pub fn read(location: &Location) -> Result<Option<(Name, Descriptor)>, ReadError> {
        let Some(entry) = location.read("", DESCRIPTOR_FILE).transpose()? else { return Ok(None) };
        let decoded = ClassFile::parse(entry.bytes).and_then(|file| Descriptor::decode(&file));
        decoded.map(Some).map_err(|damage| ReadError::new(&entry.path, damage))
    }

    pub fn decode(file: &ClassFile) -> Result<(Name, Descriptor), Damage> {
        let Some(Attribute::Module { module_name_index, version_index, requires, exports, .. }) =
            file.attributes.decode("Module")?
        else {
            return Err(Damage("no Module attribute".into()));
        };
        let name = |index| file.name_at(index).map(|name| Name::new(&name.replace('/', ".")));
        let version = file.text(version_index).ok();
        let mut descriptor = Descriptor { version, is_declared: true, ..Descriptor::default() };
        for required in requires {
            let is_transitive = required.flags.contains(RequiresFlags::TRANSITIVE);
            descriptor.requires.push((name(required.index)?, is_transitive));
        }
        for export in exports {
            let friends = export.to_index.into_iter().map(name).collect::<Result<_, _>>()?;
            descriptor.exports.insert(name(export.index)?, friends);
        }
        descriptor.packages.extend(descriptor.exports.keys());
        for index in file.attributes.indices("ModulePackages")? {
            descriptor.packages.insert(name(index)?);
        }
        Ok((name(module_name_index)?, descriptor))
    }
}

impl Module {
    pub fn new(name: Name, origin: Origin, locations: Vec<Location>) -> Module {
        Module { name, origin, patches: Vec::new(), locations, descriptor: OnceLock::new() }
    }

    /// A jar or an exploded module on the module path.
    pub fn open(path: &Path, release: u8) -> Result<Option<Module>, ReadError> {
        if is_jmod(path) {
            return Err(ReadError::new(path, "clinit does not read JMOD files; use the jar"));
        }
        let location = Location::open(path, release)?;
        if let Some((name, descriptor)) = Descriptor::read(&location)? {
            let module = Module::new(name, Origin::ModulePath, vec![location]);
            return Ok(Some(Module { descriptor: descriptor.into(), ..module }));
        }
        let name = location.manifest_attribute("Automatic-Module-Name");
        let name = Name::new(&name.unwrap_or_else(|| automatic_name(path)));
        Ok(path.is_file().then(|| Module::new(name, Origin::Automatic, vec![location])))
    }

    pub fn descriptor(&self) -> &Descriptor {
        self.descriptor.get_or_init(|| {
            let location = self.locations.first().filter(|_| self.origin == Origin::Jdk);
            let read = location.and_then(|location| Descriptor::read(location).ok().flatten());
            read.map(|(_, descriptor)| descriptor).unwrap_or_default()
        })
    }

    pub fn is_unnamed(&self) -> bool {
        self.name == names::EMPTY
    }

    /// `folder` is `package` with slashes.
    pub fn contains(&self, package: Name, folder: &str) -> bool {
        self.descriptor().packages.contains(&package)
            || self.patches.iter().chain(&self.locations).any(|each| each.has_package(folder))
    }
}

pub(super) fn is_jmod(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "jmod")
}

/// As `java.lang.module.ModuleFinder.of` specifies it: `foo-bar-1.2.jar` is `foo.bar`.
fn automatic_name(jar: &Path) -> String {
    let stem = jar.file_stem().unwrap_or_default().to_string_lossy();
    let is_version = |part: &str| {
        let digits = part.split('.').next().unwrap_or_default();
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let parts = stem.split('-').enumerate();
    let parts = parts.take_while(|&(index, part)| index == 0 || !is_version(part));
    let words = parts.flat_map(|(_, part)| part.split(|c: char| !c.is_ascii_alphanumeric()));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(".")
}
