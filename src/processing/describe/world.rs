//! The program of one round, and finding things in it by name.

use crate::base::diagnostic::{Log, Phase};
use crate::model::declare::{Placement, SourceClass, Unit};
use crate::model::library::Library;
use crate::model::lookup::{declared_member_class, top_level_class};
use crate::model::symbols::{Class, NameMap, Nesting, Package, Symbols};
use clinit_grammar::{Name, ast};

pub struct World {
    pub symbols: &'static Symbols,
    pub library: &'static Library,
    pub units: Vec<&'static Unit>,
    pub has_modules: bool,
    /// The javac of JDK 22 and later reads those in class files.
    pub shows_compiled_type_annotations: bool,
    /// The class bodies of enum constants, by their binary names. Only checking would make them.
    pub constant_bodies: NameMap<&'static Class>,
}

impl World {
    pub(in crate::processing) fn package(&self, name: &str) -> &'static Package {
        self.symbols.package(Name::new(name))
    }

    /// `binary_name` has dots. The class need not exist.
    pub(in crate::processing) fn class(&self, binary_name: &str) -> &'static Class {
        let name = binary_name.replace('.', "/");
        self.constant_bodies.get(Name::new(&name)).unwrap_or_else(|| self.symbols.class(&name))
    }

    /// By its canonical name (JLS 6.7).
    pub fn find_class(&self, name: &str) -> Option<&'static Class> {
        let is_identifier = |word: &str| !word.is_empty() && !word.contains(['/', '-']);
        if !name.split('.').all(is_identifier) {
            return None;
        }
        let (mut package, mut class) = (self.package(""), None);
        let mut words = name.split('.').map(Name::new).peekable();
        while let Some(word) = words.next() {
            class = match class {
                Some(outer) => Some(declared_member_class(outer, word)?),
                // A class of the unnamed package does not hide a package of its name.
                None if words.peek().is_some() && package.subpackage(word).exists() => None,
                None => top_level_class(package, word),
            };
            package = package.subpackage(word);
        }
        class.filter(|class| class.exists())
    }

    /// The top-level ones: those of the sources, then those on the paths.
    pub(in crate::processing) fn classes_in(
        &self,
        package: &'static Package,
    ) -> Vec<&'static Class> {
        let own = self.units.iter().filter(|unit| unit.scope.file.package == package);
        let mut classes = Vec::from_iter(own.flat_map(|unit| unit.classes).copied());
        let stems = self.library.files_in(package).into_iter().filter(|stem| !stem.contains('-'));
        let mut seen = rustc_hash::FxHashSet::from_iter(classes.iter().copied());
        let listed = stems.filter_map(|stem| top_level_class(package, Name::new(&stem)));
        classes.extend(listed.filter(|&class| seen.insert(class)));
        classes
    }

    /// That of the `number`th constant of `owner` that has one.
    pub(super) fn constant_body(
        &self,
        owner: &SourceClass,
        syntax: &'static ast::ClassDeclaration,
        number: usize,
    ) -> &'static Class {
        let name = Name::new(&format!("{}${number}", owner.class.binary_name()));
        self.constant_bodies.get_or_insert(name, || {
            let body = Class::unlisted(owner.class.package);
            let placement = Placement {
                is_in_static_context: true,
                base: Some(owner.class.raw()),
                ..Placement::new(Nesting::Anonymous, owner.body_scope, owner.placement.log)
            };
            body.set_binary_name(name);
            let log = &mut Log::new(owner.body_scope.file.source, Phase::Enter);
            SourceClass::define(body, syntax, placement, log);
            body
        })
    }
}
