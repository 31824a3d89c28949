//! What warnings ask about modules and about the classes that were read.

use crate::model::library::module::Origin;
use crate::model::library::{Exposure, Library};
use crate::model::symbols::{Class, Deprecation, ModuleName, Package};
use std::sync::PoisonError;

impl Library {
    /// A package that is in no declared module is exported to all.
    pub fn exposure(&'static self, package: &'static Package) -> Exposure {
        let descriptor = self.home(package).map(|module| module.descriptor());
        let Some(declared) = descriptor.filter(|descriptor| descriptor.is_declared) else {
            return Exposure::Exported;
        };
        match declared.exports.get(&package.name) {
            None => Exposure::Concealed,
            Some(friends) if friends.is_empty() => Exposure::Exported,
            Some(_) => Exposure::ToFriends,
        }
    }

    /// Even in a language without modules.
    pub fn jdk_module_of(&'static self, package: &'static Package) -> Option<ModuleName> {
        self.home(package).filter(|module| module.origin == Origin::Jdk).map(|module| module.name)
    }

    /// Whether all that require the module being compiled read this one.
    pub fn is_implied(&self, module: ModuleName) -> bool {
        [self.current_module().as_str(), "java.base"].contains(&module.as_str())
            || self.graph.closure(vec![self.current_module()], true).contains(&module)
    }

    pub fn is_automatic(&self, module: ModuleName) -> bool {
        self.graph.module(module).is_some_and(|module| module.origin == Origin::Automatic)
    }

    pub fn module_deprecation(&self, module: ModuleName) -> Option<Deprecation> {
        self.graph.module(module)?.descriptor().deprecation
    }

    /// Those in the module graph.
    pub fn incubating_modules(&self) -> Vec<ModuleName> {
        // None is a root by default, so most compilations need not read all descriptors.
        if self.graph.current().is_unnamed() && self.paths.added_modules.is_empty() {
            return Vec::new();
        }
        let mut names = self.graph.resolved();
        names.retain(|&name| {
            self.graph.module(name).is_some_and(|each| each.descriptor().is_incubating)
        });
        names
    }

    /// Those that were read from a class file so far, by name.
    pub fn classes_outside_jdk(&self) -> Vec<&'static Class> {
        let mut classes = self.outside_jdk.lock().unwrap_or_else(PoisonError::into_inner).clone();
        classes.sort_by_key(|class| class.binary_name().as_str());
        classes
    }
}
