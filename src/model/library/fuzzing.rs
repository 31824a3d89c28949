//! What the targets in `fuzz/` call: the readers of class files and signatures, without a JDK.

use super::Faults;
use super::binary::BinaryClass;
use super::binary::signature::Signature;
use crate::classfile::ClassFile;
use crate::model::symbols::{
    Class, Definition, Finder, ModuleName, Package, Symbol, Symbols, Visibility,
};
use clinit_grammar::{Name, arena, names};
use std::sync::LazyLock;

struct NoPaths;

impl Finder for NoPaths {
    fn find(&'static self, _: &'static Class) -> Option<&'static dyn Definition> {
        None
    }

    fn list(&'static self, _: &'static Package) -> Option<rustc_hash::FxHashSet<&'static str>> {
        None
    }

    fn may_have(&'static self, _: &'static Package, _: &str) -> bool {
        false
    }

    fn has_package(&'static self, _: &'static Package) -> bool {
        false
    }

    fn module_of(&'static self, _: &'static Package) -> ModuleName {
        names::EMPTY
    }

    fn visibility(&'static self, _: &'static Package) -> Visibility {
        Visibility::Visible
    }

    fn is_compiled_elsewhere(&'static self, _: &'static Package) -> bool {
        false
    }

    fn imported_packages(
        &'static self,
        _: ModuleName,
        _: &'static Package,
    ) -> Result<Vec<Name>, String> {
        Ok(Vec::new())
    }

    fn classes_named(&'static self, _: Name) -> Vec<Name> {
        Vec::new()
    }
}

static SYMBOLS: LazyLock<&Symbols> =
    LazyLock::new(|| Symbols::new(&NoPaths, 25, Default::default()));

/// Decodes every layer.
pub fn read_class(bytes: &[u8]) {
    let Ok(file) = ClassFile::parse(arena::copy(bytes)) else { return };
    drop(super::module::Descriptor::decode(&file));
    let class = Class::unlisted(SYMBOLS.package(names::EMPTY));
    class.set_binary_name(Name::new(file.name));
    let faults = arena::alloc(Faults::default());
    class.define(arena::alloc(BinaryClass { file, path: Default::default(), faults }));
    class.ancestors();
    class.permitted_subclasses();
    class.meta_annotations();
    for parameter in class.type_parameters() {
        parameter.upper_bound().erasure();
    }
    for method in class.members().methods {
        super::parameters_of(method);
        Symbol::Method(method).annotations();
        super::type_annotations_of(Symbol::Method(method));
    }
}

/// As that of a field, a method and a class.
pub fn read_signature(text: &str) {
    let (text, class) = (arena::text(text), SYMBOLS.known().object);
    drop(Signature::new(text, class).ty().map(|ty| ty.erasure()));
    drop(Signature::new(text, class).supertypes());
    for ty in Signature::new(text, class).method().iter().flat_map(|it| it.parameters) {
        ty.erasure();
    }
}
