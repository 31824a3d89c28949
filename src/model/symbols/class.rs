//! Classes and interfaces, completed one layer at a time.

use super::{
    Annotation, ClassList, ClassType, ElementValue, FEW_CLASSES, Field, Flags, Members,
    MetaAnnotations, Method, NameMap, Package, Symbol, Type, TypeVariable,
};
use crate::base::constant::Constant;
use clinit_grammar::{Name, arena, names};
use std::any::Any;
use std::sync::OnceLock;

/// Where a class comes from: a source declaration or a class file.
///
/// Two threads may ask for the same layer at once. Both compute it and the first result is kept,
/// so no lock is held while one class waits for another.
pub trait Definition: Any + Sync {
    /// Must not ask for any layer of another class, except the outlines of enclosing classes.
    fn outline(&'static self, class: &'static Class) -> Outline;
    /// Sets the bounds of the class's type parameters, unless `outline` did.
    fn complete_bounds(&'static self, _class: &'static Class) {}
    /// The classes of the supertypes, if those can be known sooner than their type arguments.
    fn direct_superclasses(&'static self) -> Option<&'static [&'static Class]> {
        None
    }
    /// `None` if asked again while it is at work on this class, which means cyclic inheritance.
    fn supertypes(&'static self, class: &'static Class) -> Option<Supertypes>;
    fn permitted_subclasses(&'static self, class: &'static Class) -> &'static [&'static Class];
    fn members(&'static self, class: &'static Class) -> Members;
    /// Those of the class, or of a field or method that it declares.
    fn annotations(&'static self, _symbol: Symbol) -> Vec<Annotation> {
        Vec::new()
    }
    fn parameter_annotations(&'static self, _method: &'static Method) -> Vec<Vec<Annotation>> {
        Vec::new()
    }
    fn default_value(&'static self, _element: &'static Method) -> Option<ElementValue> {
        None
    }
    /// Asked only for a field whose constant was not set when it was created.
    fn constant(&'static self, _field: &'static Field) -> Option<Constant> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    TopLevel,
    Member,
    Local,
    Anonymous,
}

/// What is known of a class without resolving any name.
#[derive(Clone, Copy)]
pub struct Outline {
    pub flags: Flags,
    /// Empty for an anonymous class.
    pub simple_name: Name,
    pub nesting: Nesting,
    pub enclosing_class: Option<&'static Class>,
    /// An inner class that is not declared in a static context (JLS 8.1.3). Its type then has an
    /// outer type. For one declared before `super(...)`, this is false.
    pub has_enclosing_instance: bool,
    pub type_parameters: &'static [&'static TypeVariable],
    /// By simple name, in source order.
    pub member_classes: &'static [(Name, &'static Class)],
}

impl Outline {
    pub fn top_level(class: &Class, flags: Flags) -> Outline {
        Outline {
            flags,
            simple_name: class.name_in_package(),
            nesting: Nesting::TopLevel,
            enclosing_class: None,
            has_enclosing_instance: false,
            type_parameters: &[],
            member_classes: &[],
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Supertypes {
    /// `Object` for an interface; `None` only for `Object`.
    pub superclass: Option<&'static ClassType>,
    pub interfaces: &'static [&'static ClassType],
    /// A supertype could not be resolved, so a missing member is no news.
    pub is_erroneous: bool,
}

const UNKNOWN_SUPERTYPES: Supertypes =
    Supertypes { superclass: None, interfaces: &[], is_erroneous: true };

pub struct Class {
    pub package: &'static Package,
    binary_name: OnceLock<Name>,
    /// What messages call an anonymous class before it has its binary name.
    pub provisional_name: OnceLock<Name>,
    definition: OnceLock<Option<&'static dyn Definition>>,
    outline: OnceLock<Outline>,
    supertypes: OnceLock<Supertypes>,
    ancestors: OnceLock<&'static [&'static Class]>,
    missing_ancestor: OnceLock<Option<&'static Class>>,
    permitted: OnceLock<&'static [&'static Class]>,
    members: OnceLock<Members>,
    meta_annotations: OnceLock<MetaAnnotations>,
    descriptor: OnceLock<Name>,
    /// One bit for the name of each member class, declared or inherited, modulo 64.
    member_class_filter: OnceLock<u64>,
    raw: OnceLock<ClassType>,
    declared: OnceLock<&'static ClassType>,
    /// Kept here for `types`, which computes it.
    pub function_method: OnceLock<Option<&'static [&'static Method]>>,
    /// The methods among which a call chooses. Kept here for `check`, which computes them.
    pub candidates: NameMap<&'static [&'static Method]>,
}

/// Unlike `get_or_init`, this holds no lock while it computes.
#[inline]
pub fn first_result<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> T) -> &T {
    #[cold]
    #[inline(never)]
    fn fill<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> T) -> &T {
        let value = compute();
        cell.get_or_init(|| value)
    }
    cell.get().unwrap_or_else(|| fill(cell, compute))
}

impl Class {
    /// A class that no package lists: a local one, or a duplicate.
    pub fn unlisted(package: &'static Package) -> &'static Class {
        arena::alloc(Class {
            package,
            binary_name: OnceLock::new(),
            provisional_name: OnceLock::new(),
            definition: OnceLock::new(),
            outline: OnceLock::new(),
            supertypes: OnceLock::new(),
            ancestors: OnceLock::new(),
            missing_ancestor: OnceLock::new(),
            permitted: OnceLock::new(),
            members: OnceLock::new(),
            meta_annotations: OnceLock::new(),
            descriptor: OnceLock::new(),
            member_class_filter: OnceLock::new(),
            raw: OnceLock::new(),
            declared: OnceLock::new(),
            function_method: OnceLock::new(),
            candidates: NameMap::default(),
        })
    }

    /// With slashes: `java/util/Map$Entry`. A local class gets its name once the top-level class
    /// around it is checked.
    pub fn binary_name(&self) -> Name {
        self.binary_name.get().copied().unwrap_or(names::EMPTY)
    }

    /// `Ljava/util/Map$Entry;`. A local class must have its name already.
    pub fn descriptor(&self) -> Name {
        *first_result(&self.descriptor, || {
            Name::new(&["L", self.binary_name().as_str(), ";"].concat())
        })
    }

    pub fn set_binary_name(&self, name: Name) {
        self.binary_name.get_or_init(|| name);
    }

    /// False if the class already has a definition.
    pub fn define(&self, definition: &'static dyn Definition) -> bool {
        self.definition.set(Some(definition)).is_ok()
    }

    /// Searches the paths on first use.
    pub fn definition(&'static self) -> Option<&'static dyn Definition> {
        *first_result(&self.definition, || self.package.symbols.finder.find(self))
    }

    /// Unlike `exists`, this searches nothing.
    pub fn known_definition(&self) -> Option<&'static dyn Definition> {
        self.definition.get().copied().flatten()
    }

    pub fn exists(&'static self) -> bool {
        self.definition().is_some()
    }

    #[inline]
    pub fn outline(&'static self) -> &'static Outline {
        first_result(&self.outline, || match self.definition() {
            Some(definition) => definition.outline(self),
            None => Outline::top_level(self, Flags::PUBLIC | Flags::MISSING),
        })
    }

    pub(super) fn known_outline(&self) -> Option<&Outline> {
        self.outline.get()
    }

    /// `Map$Entry`
    pub fn name_in_package(&self) -> Name {
        let name = self.binary_name().as_str();
        Name::new(name.rsplit('/').next().unwrap_or(name))
    }

    #[inline]
    pub fn supertypes(&'static self) -> &'static Supertypes {
        if let Some(supertypes) = self.supertypes.get() {
            return supertypes;
        }
        match self.definition().and_then(|definition| definition.supertypes(self)) {
            Some(supertypes) => self.supertypes.get_or_init(|| supertypes),
            None => &UNKNOWN_SUPERTYPES,
        }
    }

    /// False if the class surely has no member class of this name. This resolves no supertype.
    #[inline]
    pub fn may_have_member_class(&'static self, name: Name) -> bool {
        let bit = |name: Name| 1 << (name.index() % 64);
        let Some(ancestors) = self.ancestors.get() else { return true };
        let filter = first_result(&self.member_class_filter, || {
            let all = ancestors.iter().chain([&self]).flat_map(|it| it.outline().member_classes);
            all.fold(0, |filter, member| filter | bit(member.0))
        });
        filter & bit(name) != 0
    }

    /// All proper superclasses and superinterfaces, each once, the nearer ones first.
    #[inline]
    pub fn ancestors(&'static self) -> &'static [&'static Class] {
        match self.ancestors.get() {
            Some(ancestors) => ancestors,
            None => self.find_ancestors(),
        }
    }

    /// With only one supertype beside `Object`, they follow from those that it is known to have.
    fn ancestors_of_only_parent(&'static self) -> Option<Vec<&'static Class>> {
        let object = self.package.symbols.known().object;
        let mut found: Vec<_> = self.direct_supertypes().map(|direct| direct.class).collect();
        let (&[parent] | &[_, parent]) = &found[..] else { return None };
        let above = parent.ancestors.get()?;
        let has_object = found[0] != parent && found[0] == object;
        if found.len() == 2 && !has_object || parent == self || above.contains(&self) {
            return None;
        }
        found.extend(above.iter().filter(|&&class| !has_object || class != object));
        self.supertypes.get().and(Some(found))
    }

    #[cold]
    fn find_ancestors(&'static self) -> &'static [&'static Class] {
        if let Some(found) = self.ancestors_of_only_parent() {
            return self.ancestors.get_or_init(|| arena::copy(&found));
        }
        let mut found = ClassList::of(self);
        let mut next = 0;
        let mut is_complete = true;
        while let Some(&class) = found.get(next) {
            for direct in class.direct_supertypes() {
                found.insert(direct.class);
            }
            is_complete &= class.supertypes.get().is_some() || !class.exists();
            next += 1;
        }
        let ancestors = arena::copy(&found[1..]);
        if is_complete { self.ancestors.get_or_init(|| ancestors) } else { ancestors }
    }

    /// The class itself or a supertype, if a class file names it and no path has it.
    #[inline]
    pub fn missing_ancestor(&'static self) -> Option<&'static Class> {
        *first_result(&self.missing_ancestor, || {
            self.ancestors().iter().copied().chain([self]).find(|it| !it.exists())
        })
    }

    pub fn direct_supertypes(&'static self) -> impl Iterator<Item = &'static ClassType> {
        let supertypes = self.supertypes();
        supertypes.superclass.into_iter().chain(supertypes.interfaces.iter().copied())
    }

    /// The class itself, a subclass or a subinterface. Every interface is one of `Object`.
    #[inline]
    pub fn is_subclass_of(&'static self, other: &'static Class) -> bool {
        self == other || {
            let ancestors = self.ancestors();
            ancestors.len() > FEW_CLASSES && other.is_at_its_depth_in(ancestors)
                || ancestors.contains(&other)
        }
    }

    /// In a plain chain, a class comes right before its own ancestors, which spares a search.
    #[cold]
    fn is_at_its_depth_in(&'static self, chain: &[&'static Class]) -> bool {
        self.ancestors.get().is_some_and(|own| chain.iter().nth_back(own.len()) == Some(&self))
    }

    pub fn superclass(&'static self) -> Option<&'static Class> {
        self.supertypes().superclass.map(|superclass| superclass.class)
    }

    /// The class itself, then its superclasses.
    pub fn superclasses(&'static self) -> impl Iterator<Item = &'static Class> {
        // Class files can describe a cycle.
        let limit = self.ancestors().len() + 1;
        std::iter::successors(Some(self), |class| class.superclass()).take(limit)
    }

    /// The class itself, then the classes around it.
    pub fn enclosing_classes(&'static self) -> impl Iterator<Item = &'static Class> {
        std::iter::successors(Some(self), |class| class.outline().enclosing_class)
    }

    pub fn top_level(&'static self) -> &'static Class {
        self.enclosing_classes().last().unwrap_or(self)
    }

    pub fn permitted_subclasses(&'static self) -> &'static [&'static Class] {
        first_result::<&[_]>(&self.permitted, || {
            self.definition().map(|found| found.permitted_subclasses(self)).unwrap_or_default()
        })
    }

    #[inline]
    pub fn members(&'static self) -> &'static Members {
        first_result(&self.members, || match self.definition() {
            Some(definition) => definition.members(self),
            None => Members::new(&[], &[], &[]),
        })
    }

    pub fn meta_annotations(&'static self) -> &'static MetaAnnotations {
        first_result(&self.meta_annotations, || MetaAnnotations::of(self))
    }

    #[inline]
    pub fn flags(&'static self) -> Flags {
        self.outline().flags
    }

    pub fn is_interface(&'static self) -> bool {
        self.flags().contains(Flags::INTERFACE)
    }

    pub fn is_annotation(&'static self) -> bool {
        self.flags().contains(Flags::ANNOTATION)
    }

    /// A local or anonymous class, or a class inside one.
    pub fn is_in_code(&'static self) -> bool {
        let mut nestings = self.enclosing_classes().map(|class| class.outline().nesting);
        nestings.any(|nesting| matches!(nesting, Nesting::Local | Nesting::Anonymous))
    }

    /// Not the class body of a constant.
    pub fn is_enum(&'static self) -> bool {
        self.flags().contains(Flags::ENUM) && self.outline().nesting != Nesting::Anonymous
    }

    pub fn is_record(&'static self) -> bool {
        self.flags().contains(Flags::RECORD)
    }

    /// JLS 12.1.4
    pub fn declares_main(&'static self) -> bool {
        let strings = Type::array_of(self.package.symbols.known().string.erasure());
        self.members().methods_named(names::MAIN).iter().any(|method| {
            method.result == Type::Void
                && !method.flags.is_private()
                && (method.parameters.is_empty() || method.parameters == [strings])
        })
    }

    pub fn type_parameters(&'static self) -> &'static [&'static TypeVariable] {
        self.outline().type_parameters
    }

    /// The class without type arguments.
    #[inline]
    pub fn raw(&'static self) -> &'static ClassType {
        self.raw.get_or_init(|| ClassType::without_arguments(self))
    }

    #[inline]
    pub fn erasure(&'static self) -> Type {
        Type::Class(self.raw())
    }

    /// The type of `this`: the class with its own type parameters as arguments.
    #[inline]
    pub fn declared(&'static self) -> &'static ClassType {
        first_result::<&ClassType>(&self.declared, || {
            let outline = self.outline();
            let outer = outline.enclosing_class.filter(|_| outline.has_enclosing_instance);
            let arguments = outline.type_parameters.iter().map(|&each| Type::Variable(each));
            ClassType::new(self, arena::collect(arguments), outer.map(Class::declared))
        })
    }

    /// It has type parameters, or is an inner class of one that has.
    #[inline]
    pub fn is_generic(&'static self) -> bool {
        self.declared().is_parameterized()
    }
}
