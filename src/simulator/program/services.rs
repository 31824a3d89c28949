//! The providers that `ServiceLoader` would find in the input and on the class path.

use super::{JvmClass, Program};
use crate::classfile::{ClassFile, Stored};
use ristretto_classfile::attributes::Attribute;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

#[derive(Default)]
pub(super) struct Services {
    /// The input's files in `META-INF/services`.
    pub lists: Vec<Stored>,
    /// The input's `module-info` classes.
    pub descriptors: Vec<&'static [u8]>,
    found: Mutex<BTreeMap<&'static str, Vec<Provider>>>,
}

#[derive(Clone, Copy)]
pub struct Provider {
    pub class: &'static JvmClass,
    /// Only then may a static `provider` method stand in for its constructor.
    pub is_from_module: bool,
}

/// The names in a provider-configuration file, with slashes.
fn listed_names(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let names = text.split(['\n', '\r']).filter_map(|line| line.split('#').next()).map(str::trim);
    names.filter(|name| !name.is_empty()).map(|name| name.replace('.', "/")).collect()
}

/// The classes with which a module provides a service.
fn declared_names(descriptor: &'static [u8], service: &str) -> Option<Vec<&'static str>> {
    let file = ClassFile::parse(descriptor).ok()?;
    let Attribute::Module { provides, .. } = file.attributes.decode("Module").ok()?? else {
        return None;
    };
    let clause = provides.iter().find(|clause| file.name_at(clause.index).ok() == Some(service))?;
    clause.with_index.iter().map(|&index| file.name_at(index).ok()).collect()
}

impl Program {
    /// Those of modules first, and then in the order of the input and of the class path.
    pub fn providers(&self, service: &'static JvmClass) -> Vec<Provider> {
        let mut found = self.services.found.lock().unwrap_or_else(PoisonError::into_inner);
        found.entry(service.name).or_insert_with(|| self.find_providers(service)).clone()
    }

    fn find_providers(&self, service: &'static JvmClass) -> Vec<Provider> {
        let file_name = service.to_string();
        let declared = self.services.descriptors.iter();
        let declared = declared.filter_map(|bytes| declared_names(bytes, service.name)).flatten();
        let of_input = self.services.lists.iter().filter(|list| list.service() == Some(&file_name));
        let of_input = of_input.map(|list| list.read().map(|bytes| listed_names(&bytes)));
        let of_class_path = self.class_path.iter().filter_map(|location| {
            Some(
                location
                    .read("META-INF/services", &file_name)?
                    .map(|list| listed_names(list.bytes)),
            )
        });
        let lists = of_input.chain(of_class_path);
        let listed =
            lists.filter_map(|list| list.map_err(|error| self.warn(error.to_string())).ok());
        let declared = declared.map(|name| (self.class(name), true));
        let mut providers: Vec<Provider> = Vec::new();
        for (class, is_from_module) in
            declared.chain(listed.flatten().map(|name| (self.class(&name), false)))
        {
            if providers.iter().all(|known| known.class != class) {
                providers.push(Provider { class, is_from_module });
            }
        }
        providers
    }
}
