//! Scopes (JLS 6.3), as a chain that is never changed: a lambda's body can be checked later in
//! the scope where it was written.

use super::{
    FileScope, Miss, NameProblem, Viewer, declared_member_class, find_field, find_member_class,
};
use crate::base::constant::Constant;
use crate::model::symbols::{Class, Field, Symbol, Type, TypeVariable};
use crate::model::types::Types;
use clinit_grammar::{Name, arena};

/// Unique within the top-level class, and rising in the order of declaration within one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(pub u32);

pub struct Scope {
    pub parent: Option<&'static Scope>,
    pub file: &'static FileScope,
    /// The innermost class whose body this is in. A header has no more access than the place around it.
    pub class: Option<&'static Class>,
    pub entry: Entry,
}

#[derive(Clone, Copy)]
pub enum Entry {
    File,
    /// The class's type parameters are in scope, and its members are not.
    Header(&'static Class),
    Body(&'static Class),
    /// The `permits` clause, which may name the class's private members.
    Permits(&'static Class),
    /// A static context starts here (JLS 8.1.3).
    Static,
    TypeParameters(&'static [&'static TypeVariable]),
    Local(Name, LocalId, Option<&'static Constant>),
    LocalClass(Name, &'static Class),
}

#[derive(Clone, Copy)]
pub enum TypeName {
    /// With the enclosing class of which it is a member, if it was found as one.
    Class(&'static Class, Option<&'static Class>),
    Variable(&'static TypeVariable),
}

pub enum VariableName {
    Local(LocalId, Option<Constant>),
    /// With the class around this place that has it.
    Member(&'static Field, &'static Class),
    /// With the class that a static import or a qualifier names.
    Imported(&'static Field, &'static Class),
}

impl Scope {
    pub fn of_file(file: &'static FileScope) -> &'static Scope {
        arena::alloc(Scope { parent: None, file, class: None, entry: Entry::File })
    }

    pub fn with(&'static self, entry: Entry) -> &'static Scope {
        let class = match entry {
            Entry::Body(class) | Entry::Permits(class) => Some(class),
            _ => self.class,
        };
        arena::alloc(Scope { parent: Some(self), file: self.file, class, entry })
    }

    pub fn with_static(&'static self, is_static: bool) -> &'static Scope {
        if is_static { self.with(Entry::Static) } else { self }
    }

    pub fn with_type_parameters(
        &'static self,
        all: &'static [&'static TypeVariable],
    ) -> &'static Scope {
        if all.is_empty() { self } else { self.with(Entry::TypeParameters(all)) }
    }

    pub fn viewer(&self) -> Viewer {
        Viewer { package: self.file.package, class: self.class, selects_super: false }
    }

    /// From the innermost entry outward, each with whether a static context lies in between.
    pub fn entries(&'static self) -> impl Iterator<Item = (&'static Entry, bool)> {
        let mut is_static = false;
        std::iter::successors(Some(self), |scope| scope.parent).map(move |scope| {
            let seen_from_static = is_static;
            is_static |= match scope.entry {
                Entry::Static => true,
                Entry::Body(class) | Entry::Header(class) => class.flags().is_static(),
                _ => false,
            };
            (&scope.entry, seen_from_static)
        })
    }

    /// The entries of the innermost method or initializer.
    pub fn block_entries(&'static self) -> impl Iterator<Item = &'static Entry> {
        let all = std::iter::successors(Some(self), |scope| scope.parent).map(|scope| &scope.entry);
        all.take_while(|entry| !matches!(entry, Entry::Body(_)))
    }

    /// The classes whose bodies enclose this place, each with whether its `this` is out of reach.
    pub fn enclosing_bodies(&'static self) -> impl Iterator<Item = (&'static Class, bool)> {
        self.entries().filter_map(|(entry, is_static)| match *entry {
            Entry::Body(class) => Some((class, is_static)),
            _ => None,
        })
    }

    /// javac lets the header of a static member class name the inner classes beside it.
    fn is_header_in(&'static self, class: &'static Class) -> bool {
        let is_header =
            |entry: &&Entry| matches!(entry, Entry::Header(_) | Entry::TypeParameters(_));
        let around = self.entries().map(|(entry, _)| entry).find(|entry| !is_header(entry));
        matches!(around, Some(Entry::Body(body)) if *body == class)
    }

    /// JLS 6.5.5.1
    pub fn find_type(&'static self, name: Name) -> Result<TypeName, Miss> {
        let mut miss = Miss::NotFound;
        for (entry, is_static) in self.entries() {
            let variables = match *entry {
                Entry::TypeParameters(variables) => variables,
                Entry::Header(class) => class.type_parameters(),
                Entry::Body(class) => match declared_member_class(class, name) {
                    Some(member)
                        if is_static
                            && member.declared().outer.is_some()
                            && !self.is_header_in(class) =>
                    {
                        return Err(NameProblem::StaticContext("class", member.to_string()).into());
                    }
                    Some(member) => return Ok(TypeName::Class(member, Some(class))),
                    None => class.type_parameters(),
                },
                Entry::LocalClass(declared, class) if declared == name => {
                    return Ok(TypeName::Class(class, None));
                }
                _ => continue,
            };
            if let Some(&variable) = variables.iter().find(|variable| variable.name == name) {
                if is_static {
                    return Err(
                        NameProblem::StaticContext("type variable", name.to_string()).into()
                    );
                }
                return Ok(TypeName::Variable(variable));
            }
            if let Entry::Body(class) = *entry {
                match find_member_class(self.viewer(), class, name) {
                    Ok(member) => return Ok(TypeName::Class(member, Some(class))),
                    Err(Miss::NotFound) => {}
                    Err(ambiguous @ Miss::Ambiguous(..)) => return Err(ambiguous),
                    Err(denied) => miss = denied,
                }
            }
        }
        match self.file.find_class(name) {
            Ok(class) => Ok(TypeName::Class(class, None)),
            Err(Miss::NotFound) => Err(miss),
            Err(other) => Err(other),
        }
    }

    /// JLS 6.5.6.1
    pub fn find_variable(&'static self, types: &Types, name: Name) -> Result<VariableName, Miss> {
        let mut miss = Miss::NotFound;
        let not_static = || Err(NameProblem::StaticContext("variable", name.to_string()).into());
        for (entry, is_static) in self.entries() {
            match *entry {
                Entry::Local(declared, _, _) if declared == name && is_static => {
                    return not_static();
                }
                Entry::Local(declared, id, constant) if declared == name => {
                    return Ok(VariableName::Local(id, constant.copied()));
                }
                Entry::Body(class) => {
                    match find_field(types, self.viewer(), Type::Class(class.declared()), name) {
                        Ok(field) if is_static && !field.flags.is_static() => return not_static(),
                        Ok(field) => return Ok(VariableName::Member(field, class)),
                        Err(Miss::NotFound) => {}
                        Err(ambiguous @ Miss::Ambiguous(..)) => return Err(ambiguous),
                        Err(denied) => miss = denied,
                    }
                }
                _ => {}
            }
        }
        self.find_imported_field(types, name)?.ok_or(miss)
    }

    fn find_imported_field(&self, types: &Types, name: Name) -> Result<Option<VariableName>, Miss> {
        for classes in self.file.static_import_sources(name) {
            let mut found: Option<(&'static Field, &'static Class)> = None;
            for class in classes {
                match (find_field(types, self.file.viewer(), class.erasure(), name), found) {
                    (Ok(field), _) if !field.flags.is_static() => {}
                    (Ok(field), Some((first, _))) if field != first => {
                        let first = Symbol::Field(first);
                        let second = Symbol::Field(field);
                        return Err(Miss::Ambiguous(name, first, second));
                    }
                    (Ok(field), None) => found = Some((field, class)),
                    (Err(ambiguous @ Miss::Ambiguous(_, first, _)), _)
                        if first.flags().is_static() =>
                    {
                        return Err(ambiguous);
                    }
                    _ => {}
                }
            }
            if let Some((field, class)) = found {
                return Ok(Some(VariableName::Imported(field, class)));
            }
        }
        Ok(None)
    }
}
