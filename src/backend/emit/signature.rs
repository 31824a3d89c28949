//! Generic signatures (JVMS 4.7.9.1).

use super::pool::Pool;
use crate::model::declare::enclosing_type_of;
use crate::model::symbols::{
    Class, ClassType, Method, Nesting, Type, TypeVariable, VariableOrigin, Wildcard,
};
use clinit_grammar::Name;
use smallvec::SmallVec;

/// Whether a type differs from its erasure.
pub fn is_generic(ty: Type) -> bool {
    match ty {
        Type::Class(class) => class.is_parameterized() || is_early_in_generic_class(class.class),
        Type::Array(component) => is_generic(*component),
        _ => matches!(ty, Type::Variable(_) | Type::Intersection(_)),
    }
}

/// Such a class has no enclosing instance, so its type does not show the generic class around it.
fn is_early_in_generic_class(class: &'static Class) -> bool {
    class.outline().nesting != Nesting::TopLevel
        && !class.is_generic()
        && std::iter::successors(enclosing_type_of(class), |outer| enclosing_type_of(outer))
            .any(Class::is_generic)
}

/// Whether the type of a local variable needs a signature, and one exists for it.
pub fn can_describe(ty: Type) -> bool {
    is_generic(ty) && is_denotable(ty)
}

fn is_denotable(ty: Type) -> bool {
    match ty {
        Type::Class(class) => {
            class.arguments.iter().all(|&argument| is_denotable(argument))
                && class.outer.is_none_or(|outer| is_denotable(Type::Class(outer)))
        }
        Type::Array(inner) | Type::Wildcard(Wildcard::Extends(inner) | Wildcard::Super(inner)) => {
            is_denotable(*inner)
        }
        Type::Variable(variable) => {
            matches!(variable.origin, VariableOrigin::Class(..) | VariableOrigin::Method)
        }
        _ => !matches!(ty, Type::Intersection(_)),
    }
}

pub fn class_is_generic(class: &'static Class) -> bool {
    !class.type_parameters().is_empty()
        || class.direct_supertypes().any(ClassType::is_parameterized)
}

pub fn method_is_generic(method: &Method) -> bool {
    let mut types = method.parameters.iter().chain(method.throws).chain([&method.result]);
    !method.type_parameters.is_empty() || types.any(|&ty| is_generic(ty))
}

pub fn of_type(ty: Type, pool: &mut Pool) -> u16 {
    add(pool, |writer| writer.ty(ty))
}

pub fn of_class(class: &'static Class, pool: &mut Pool) -> u16 {
    add(pool, |writer| {
        writer.type_parameters(class.type_parameters());
        class.direct_supertypes().for_each(|supertype| writer.ty(Type::Class(supertype)));
    })
}

pub fn of_method(method: &Method, pool: &mut Pool) -> u16 {
    add(pool, |writer| writer.method(method))
}

/// The text of a signature that is not to enter a class file. An intersection has no name there.
pub fn text(write: impl FnOnce(&mut Writer)) -> String {
    let mut writer = Writer { hides_intersections: true, ..Writer::default() };
    write(&mut writer);
    writer.text
}

fn add(pool: &mut Pool, write: impl FnOnce(&mut Writer)) -> u16 {
    // Few signatures are longer, so the text seldom has to be moved.
    let mut writer = Writer { text: String::with_capacity(256), ..Writer::default() };
    write(&mut writer);
    writer.classes.into_iter().for_each(|class| pool.note_class(class));
    pool.name(Name::new(&writer.text))
}

#[derive(Default)]
pub struct Writer {
    text: String,
    classes: SmallVec<[&'static Class; 16]>,
    hides_intersections: bool,
}

impl Writer {
    pub fn method(&mut self, method: &Method) {
        self.type_parameters(method.type_parameters);
        self.text.push('(');
        method.parameters.iter().for_each(|&parameter| self.ty(parameter));
        self.text.push(')');
        self.ty(method.result);
        if method.throws.iter().any(|&thrown| is_generic(thrown)) {
            for &thrown in method.throws {
                self.prefixed('^', thrown);
            }
        }
    }

    pub fn ty(&mut self, ty: Type) {
        match ty {
            Type::Class(class) => {
                self.text.push('L');
                self.class(class);
                self.text.push(';');
            }
            Type::Array(component) => self.prefixed('[', *component),
            Type::Variable(variable) if is_denotable(ty) => {
                self.text.push('T');
                self.text.push_str(variable.name.as_str());
                self.text.push(';');
            }
            Type::Wildcard(Wildcard::Unbounded) => self.text.push('*'),
            Type::Wildcard(Wildcard::Extends(bound)) => self.prefixed('+', *bound),
            Type::Wildcard(Wildcard::Super(bound)) => self.prefixed('-', *bound),
            Type::Intersection(_) if self.hides_intersections => self.text.push_str("L;"),
            _ => ty.write_descriptor(&mut self.text),
        }
    }

    fn prefixed(&mut self, prefix: char, ty: Type) {
        self.text.push(prefix);
        self.ty(ty);
    }

    fn class(&mut self, ty: &ClassType) {
        self.classes.push(ty.class);
        let outline = ty.class.outline();
        let early_outer = outline
            .enclosing_class
            .filter(|_| ty.outer.is_none() && is_early_in_generic_class(ty.class));
        match ty.outer.or(early_outer.map(Class::declared)) {
            Some(outer) if outline.nesting == Nesting::Member => {
                self.class(outer);
                self.text.extend([".", outline.simple_name.as_str()]);
            }
            _ => self.text.push_str(ty.class.binary_name().as_str()),
        }
        if !ty.arguments.is_empty() {
            self.text.push('<');
            ty.arguments.iter().for_each(|&argument| self.ty(argument));
            self.text.push('>');
        }
    }

    fn type_parameters(&mut self, parameters: &[&TypeVariable]) {
        if parameters.is_empty() {
            return;
        }
        self.text.push('<');
        for parameter in parameters {
            self.text.push_str(parameter.name.as_str());
            if parameter.bounds()[0].class().is_some_and(Class::is_interface) {
                self.text.push(':');
            }
            parameter.bounds().iter().for_each(|&bound| self.prefixed(':', bound));
        }
        self.text.push('>');
    }
}
