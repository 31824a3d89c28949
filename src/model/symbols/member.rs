//! Fields, methods and constructors.

use super::{Class, Flags, Type, TypeVariable, first_result};
use crate::base::constant::Constant;
use clinit_grammar::{Name, arena, ast, names};
use std::sync::OnceLock;

pub struct Field {
    pub owner: &'static Class,
    pub name: Name,
    pub flags: Flags,
    pub ty: Type,
    pub syntax: FieldSyntax,
    /// Left unset for a source field that may be a constant variable. Read it with `constant()`.
    pub value: OnceLock<Option<Constant>>,
}

#[derive(Clone, Copy)]
pub enum FieldSyntax {
    /// From a class file.
    None,
    Variable(&'static ast::Variable),
    EnumConstant(&'static ast::EnumConstant),
    Component(&'static ast::Variable),
}

impl Field {
    /// The value of a constant variable (JLS 4.12.4).
    #[inline]
    pub fn constant(&'static self) -> Option<Constant> {
        match self.value.get() {
            Some(value) => *value,
            None => self.owner.definition()?.constant(self),
        }
    }

    pub fn identifier(&self) -> Option<ast::Identifier> {
        match self.syntax {
            FieldSyntax::None => None,
            FieldSyntax::Variable(variable) | FieldSyntax::Component(variable) => {
                Some(variable.name)
            }
            FieldSyntax::EnumConstant(constant) => Some(constant.name),
        }
    }
}

/// A method, or a constructor, whose name is `<init>` and whose result is `void`.
pub struct Method {
    pub owner: &'static Class,
    pub name: Name,
    pub flags: Flags,
    pub type_parameters: &'static [&'static TypeVariable],
    /// As the source has them: no enclosing instance, no enum name and ordinal, no captures.
    pub parameters: &'static [Type],
    pub result: Type,
    pub throws: &'static [Type],
    pub syntax: Option<&'static ast::MethodDeclaration>,
    /// Left unset. Read it with `descriptor()`.
    pub erased: OnceLock<Name>,
}

impl Method {
    /// A method that has no type parameters, throws nothing and has no source text.
    pub fn plain(
        owner: &'static Class,
        name: Name,
        flags: Flags,
        parameters: &'static [Type],
        result: Type,
    ) -> Method {
        let (type_parameters, throws, syntax, erased) = Default::default();
        Method { owner, name, flags, type_parameters, parameters, result, throws, syntax, erased }
    }

    pub fn is_constructor(&self) -> bool {
        self.name == names::INIT
    }

    pub fn is_varargs(&self) -> bool {
        self.flags.contains(Flags::VARARGS)
    }

    /// Whether it is the copy of a signature-polymorphic method that stands for one call.
    pub fn is_polymorphic_call(&self) -> bool {
        let known = self.owner.package.symbols.known();
        self.flags.contains(Flags::NATIVE)
            && [known.method_handle, known.var_handle].contains(&self.owner)
    }

    /// The erasure of `parameters` and `result` (JVMS 4.3.3).
    pub fn descriptor(&self) -> Name {
        *first_result(&self.erased, || {
            let mut text = String::with_capacity(64);
            text.push('(');
            for parameter in self.parameters {
                parameter.write_descriptor(&mut text);
            }
            text.push(')');
            self.result.write_descriptor(&mut text);
            Name::new(&text)
        })
    }
}

/// The members that a class declares itself. Synthetic ones, bridges among them, are left out.
pub struct Members {
    /// In the order of the class file, as are `methods`.
    pub fields: &'static [&'static Field],
    pub methods: &'static [&'static Method],
    /// The fields of a record's components.
    pub components: &'static [&'static Field],
    fields_by_name: NameIndex<Field>,
    methods_by_name: NameIndex<Method>,
}

struct NameIndex<T: 'static> {
    keys: &'static [u32],
    members: &'static [&'static T],
    /// One bit for each name's number modulo 64, to turn most misses away at once.
    filter: u64,
}

impl<T> NameIndex<T> {
    fn new(members: &[&'static T], name: impl Fn(&T) -> Name) -> NameIndex<T> {
        let mut sorted = members.to_vec();
        sorted.sort_by_key(|member| name(member).index());
        let keys = arena::collect(sorted.iter().map(|member| name(member).index()));
        let filter = keys.iter().fold(0, |filter, key| filter | 1 << (key % 64));
        NameIndex { keys, members: arena::copy(&sorted), filter }
    }

    #[inline]
    fn get(&self, name: Name) -> &'static [&'static T] {
        let key = name.index();
        if self.filter & 1 << (key % 64) == 0 {
            return &[];
        }
        let start = self.keys.partition_point(|&other| other < key);
        let count = self.keys[start..].iter().take_while(|&&other| other == key).count();
        &self.members[start..start + count]
    }
}

impl Members {
    pub fn new(
        fields: &[&'static Field],
        methods: &[&'static Method],
        components: &[&'static Field],
    ) -> Members {
        Members {
            fields: arena::copy(fields),
            methods: arena::copy(methods),
            components: arena::copy(components),
            fields_by_name: NameIndex::new(fields, |field| field.name),
            methods_by_name: NameIndex::new(methods, |method| method.name),
        }
    }

    #[inline]
    pub fn field(&self, name: Name) -> Option<&'static Field> {
        self.fields_by_name.get(name).first().copied()
    }

    /// In the order of `methods`.
    #[inline]
    pub fn methods_named(&self, name: Name) -> &'static [&'static Method] {
        self.methods_by_name.get(name)
    }
}
