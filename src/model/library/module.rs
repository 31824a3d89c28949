//! One module: where its classes are, and what its declaration says (JLS 7.7).

use super::SourceModule;
use crate::base::constant::Constant;
use crate::classfile::{ClassFile, Damage, Location, ReadError};
use crate::model::lookup::dotted;
use crate::model::symbols::Deprecation;
use clinit_grammar::ast::{self, DirectiveKind};
use clinit_grammar::{Name, names};
use ristretto_classfile::attributes::{
    AnnotationElement, AnnotationValuePair, Attribute, RequiresFlags,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::OnceLock;

pub(super) const DESCRIPTOR_FILE: &str = "module-info.class";
/// In the JDK's attribute `ModuleResolution`.
const DO_NOT_RESOLVE_BY_DEFAULT: u16 = 1;
const WARN_INCUBATING: u16 = 8;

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
    pub patches: &'static [Location],
    /// Its folders on the module source path.
    pub sources: &'static [Location],
    /// Where its class files go, if it is a named module that is being compiled.
    pub output: Option<Location>,
    pub on_source_path: Option<&'static SourceModule>,
    pub locations: &'static [Location],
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
    /// Like an incubating module, it is in the graph only if something names it.
    pub is_opt_in: bool,
    pub is_incubating: bool,
    /// Known only from a class file.
    pub deprecation: Option<Deprecation>,
}

/// To whom a module exports a package.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exposure {
    Concealed,
    ToFriends,
    Exported,
}

fn deprecation_of(file: &ClassFile) -> Result<Option<Deprecation>, Damage> {
    let is_terminal = |pair: &AnnotationValuePair| {
        matches!(pair.value, AnnotationElement::Boolean { const_value_index }
            if matches!(file.constant(const_value_index, "Z"), Ok(Constant::Boolean(true))))
    };
    for stored in file.attributes.annotations()? {
        if file.text(stored.type_index)? == "Ljava/lang/Deprecated;" {
            let is_terminal = stored.elements.iter().any(is_terminal);
            return Ok(Some(if is_terminal {
                Deprecation::Terminal
            } else {
                Deprecation::Ordinary
            }));
        }
    }
    Ok(file.attributes.has("Deprecated").then_some(Deprecation::Ordinary))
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

    pub fn required_modules(&self) -> impl Iterator<Item = Name> {
        self.requires.iter().map(|edge| edge.0)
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
        let resolution = file.attributes.index("ModuleResolution")?.unwrap_or_default();
        descriptor.is_opt_in = resolution & DO_NOT_RESOLVE_BY_DEFAULT != 0;
        descriptor.is_incubating = resolution & WARN_INCUBATING != 0;
        descriptor.deprecation = deprecation_of(file)?;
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
    pub fn new(name: Name, origin: Origin, locations: &'static [Location]) -> Module {
        let (patches, sources, output, on_source_path, descriptor) = Default::default();
        Module { name, origin, patches, sources, output, on_source_path, locations, descriptor }
    }

    /// A declaration replaces any module of its name, even one of the JDK.
    pub fn declare(&mut self, descriptor: Descriptor) {
        (self.origin, self.locations, self.descriptor) = (Origin::Source, &[], descriptor.into());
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

    /// Those of an automatic module: each folder with a class whose name can be a package's.
    pub fn archived_packages(&self) -> impl Iterator<Item = Name> {
        let is_identifier = |part: &str| {
            part.starts_with(|first: char| !first.is_numeric())
                && part.chars().all(|each| each.is_alphanumeric() || matches!(each, '_' | '$'))
        };
        let mut folders: Vec<_> =
            self.locations.iter().flat_map(Location::archived_packages).collect();
        folders.dedup();
        folders.retain(|folder| folder.split('/').all(is_identifier));
        folders.into_iter().map(|folder| Name::new(&folder.replace('/', ".")))
    }

    /// `folder` is `package` with slashes.
    pub fn contains(&self, package: Name, folder: &str) -> bool {
        let paths = [self.patches, self.locations, self.output.as_slice(), self.sources];
        self.descriptor().packages.contains(&package)
            || paths.into_iter().flatten().any(|each| each.has_package(folder))
    }
}
