//! `module-info.class` (JVMS 4.7.25).

use super::annotation::add_annotations;
use super::class::inner_classes_attribute;
use super::limits::Limit;
use super::pool::{ClassesByName, Pool};
use super::{ClassFile, Options};
use crate::backend::ir::PoolEntry;
use crate::base::diagnostic::{Diagnostic, Phase};
use crate::base::source::SourceFile;
use crate::model::symbols::{Annotation, Symbols};
use crate::semantics::typed::Module;
use clinit_grammar::{Name, Position};
use ristretto_classfile::attributes::*;
use ristretto_classfile::{self as format, ClassAccessFlags, Version};

const NAME: &str = "module-info";

pub fn write_module(
    symbols: &'static Symbols,
    (file, position): (&'static SourceFile, Position),
    module: &Module,
    annotations: &[Annotation],
    options: &Options,
) -> Result<Vec<ClassFile>, Vec<Diagnostic>> {
    let classes = ClassesByName { symbols, in_nest: Default::default() };
    let mut pool = Pool::new(&classes);
    let binary_name = Name::new(NAME);
    let this_class = pool.add(PoolEntry::Class(binary_name));
    let mut attributes = Vec::new();
    if options.debug.source {
        attributes.push(Attribute::SourceFile {
            name_index: pool.text("SourceFile"),
            source_file_index: pool.name(Name::new(&file.file_name())),
        });
    }
    add_annotations(annotations, &mut pool, &mut attributes);
    attributes.push(module_attribute(module, options, &mut pool));
    attributes.extend(inner_classes_attribute(&mut pool));

    let too_large = |cause: format::Error| Limit::ClassTooLarge(NAME.into(), cause.to_string());
    let encode = || {
        let class = format::ClassFile {
            version: Version::from(44 + u16::from(options.target), 0).map_err(too_large)?,
            constant_pool: pool.finish().map_err(|_| Limit::TooManyConstants)?,
            access_flags: ClassAccessFlags::MODULE,
            this_class,
            attributes,
            ..Default::default()
        };
        let mut bytes = Vec::new();
        class.to_bytes(&mut bytes).map_err(too_large)?;
        Ok(vec![ClassFile { binary_name, bytes }])
    };
    encode().map_err(|limit: Limit| vec![Diagnostic::error(Phase::Emit, file, position, limit)])
}

/// The indices of a package and of the modules that may use it.
fn grant((package, friends): &(Name, Vec<Name>), pool: &mut Pool) -> (u16, Vec<u16>) {
    let index = pool.add(PoolEntry::Package(Name::new(&package.as_str().replace('.', "/"))));
    (index, friends.iter().map(|&friend| pool.add(PoolEntry::Module(friend))).collect())
}

fn module_attribute(module: &Module, options: &Options, pool: &mut Pool) -> Attribute {
    let name_index = pool.text("Module");
    let module_name_index = pool.add(PoolEntry::Module(module.name));
    let version_index = options.module_version.map_or(0, |version| pool.name(version));
    let requires = module.requires.iter().map(|each| {
        let mut flags = RequiresFlags::empty();
        flags.set(RequiresFlags::TRANSITIVE, each.is_transitive);
        flags.set(RequiresFlags::STATIC_PHASE, each.is_static);
        flags.set(RequiresFlags::MANDATED, each.is_mandated);
        let index = pool.add(PoolEntry::Module(each.module));
        Requires { index, flags, version_index: each.version.map_or(0, |text| pool.name(text)) }
    });
    let requires = requires.collect();
    let exports = module.exports.iter().map(|each| grant(each, pool));
    let exports = exports
        .map(|(index, to_index)| Exports { index, flags: ExportsFlags::empty(), to_index })
        .collect();
    let opens = module.opens.iter().map(|each| grant(each, pool));
    let opens = opens
        .map(|(index, to_index)| Opens { index, flags: OpensFlags::empty(), to_index })
        .collect();
    let uses = module.uses.iter().map(|service| pool.class(service)).collect();
    let provides = module.provides.iter().map(|(service, providers)| Provides {
        index: pool.class(service),
        with_index: providers.iter().map(|provider| pool.class(provider)).collect(),
    });
    Attribute::Module {
        name_index,
        module_name_index,
        flags: if module.is_open { ModuleAccessFlags::OPEN } else { ModuleAccessFlags::empty() },
        version_index,
        requires,
        exports,
        opens,
        uses,
        provides: provides.collect(),
    }
}
