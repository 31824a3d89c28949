//! Boxing, promotion, and the conversions of assignment and invocation contexts (JLS 5).

use super::{Types, is_reifiable};
use crate::base::constant::Constant;
use crate::model::symbols::{Class, Type};

/// Which conversions a context allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// No boxing.
    Strict,
    Loose,
    /// Also narrows constants.
    Assignment,
}

/// JLS 5.6, for one operand.
pub fn promote(ty: Type) -> Type {
    if matches!(ty, Type::Byte | Type::Short | Type::Char) { Type::Int } else { ty }
}

/// JLS 5.6, for two numeric operands.
pub fn promote_both(left: Type, right: Type) -> Type {
    let wide = [Type::Double, Type::Float, Type::Long];
    wide.into_iter().find(|&ty| left == ty || right == ty).unwrap_or(Type::Int)
}

pub fn is_representable(value: i32, ty: Type) -> bool {
    match ty {
        Type::Byte => i8::try_from(value).is_ok(),
        Type::Short => i16::try_from(value).is_ok(),
        Type::Char => u16::try_from(value).is_ok(),
        _ => ty == Type::Int,
    }
}

impl Types {
    fn boxes(&self) -> [(Type, &'static Class); 8] {
        let known = self.known;
        [
            (Type::Int, known.integer),
            (Type::Boolean, known.boolean),
            (Type::Long, known.long),
            (Type::Char, known.character),
            (Type::Double, known.double),
            (Type::Float, known.float),
            (Type::Byte, known.byte),
            (Type::Short, known.short),
        ]
    }

    /// Any type but a primitive one stays as it is.
    pub fn boxed(&self, ty: Type) -> Type {
        if !ty.is_primitive() {
            return ty;
        }
        self.boxes().iter().find(|pair| pair.0 == ty).map_or(ty, |pair| pair.1.erasure())
    }

    /// For a box, or a type variable bounded by one.
    pub fn unboxed(&self, ty: Type) -> Option<Type> {
        match self.shallow(ty) {
            Type::Class(ty) => self.boxes().iter().find(|it| it.1 == ty.class).map(|it| it.0),
            Type::Variable(variable) => variable.bounds().iter().find_map(|&it| self.unboxed(it)),
            Type::Intersection(all) => all.parts.iter().find_map(|&part| self.unboxed(part)),
            _ => None,
        }
    }

    #[inline]
    pub fn unboxed_or_same(&self, ty: Type) -> Type {
        if ty.is_primitive() { ty } else { self.unboxed(ty).unwrap_or(ty) }
    }

    pub fn type_of_constant(&self, constant: Constant) -> Type {
        match constant {
            Constant::Boolean(_) => Type::Boolean,
            Constant::Byte(_) => Type::Byte,
            Constant::Short(_) => Type::Short,
            Constant::Char(_) => Type::Char,
            Constant::Int(_) => Type::Int,
            Constant::Long(_) => Type::Long,
            Constant::Float(_) => Type::Float,
            Constant::Double(_) => Type::Double,
            Constant::String(_) => self.string(),
        }
    }

    /// The constant after a cast or an assignment, if it still is one.
    pub fn convert_constant(&self, constant: Constant, to: Type) -> Option<Constant> {
        match constant {
            Constant::String(_) => self.is_string(to).then_some(constant),
            _ => constant.cast(to.primitive()?),
        }
    }

    /// Subtyping followed by an unchecked conversion (JLS 5.1.9).
    pub fn is_subtype_unchecked(&self, sub: Type, sup: Type) -> bool {
        self.subtype_unchecked(sub, sup, true)
    }

    fn subtype_unchecked(&self, sub: Type, sup: Type, capture: bool) -> bool {
        match (self.shallow(sub), self.shallow(sup)) {
            // No value has the component type, so that is not captured.
            (Type::Array(sub), Type::Array(sup)) if !sub.is_primitive() => {
                self.subtype_unchecked(*sub, *sup, false)
            }
            (sub, Type::Class(target))
                if target.is_parameterized() && self.is_raw_as(sub, target.class) =>
            {
                if !is_reifiable(Type::Class(target)) {
                    self.saw_unchecked_conversion.set(true);
                }
                true
            }
            (Type::Variable(variable), Type::Array(_)) => {
                self.is_subtype_unchecked(variable.bounds()[0], sup)
            }
            _ => self.subtype(sub, sup, capture),
        }
    }

    /// Whether a value of type `from`, which fits `to`, does so only with a warning.
    #[inline]
    pub fn needs_unchecked_conversion(&self, from: Type, to: Type) -> bool {
        match (from, to) {
            (Type::Array(from), Type::Array(to)) => self.needs_unchecked_conversion(*from, *to),
            (Type::Variable(from), Type::Array(_)) => {
                self.needs_unchecked_conversion(from.bounds()[0], to)
            }
            (_, Type::Class(target)) if target.is_parameterized() => {
                self.is_raw_as(from, target.class) && !is_reifiable(to)
            }
            _ => false,
        }
    }

    /// Whether `sub` fits `sup`, if at all, only as a raw type.
    pub(super) fn is_raw_below(&self, sub: Type, sup: Type) -> bool {
        match (sub, sup) {
            (Type::Array(sub), Type::Array(sup)) => self.is_raw_below(*sub, *sup),
            (_, Type::Class(target)) => {
                target.is_parameterized() && self.is_raw_as(sub, target.class)
            }
            _ => false,
        }
    }

    fn is_raw_as(&self, ty: Type, class: &'static Class) -> bool {
        match ty {
            Type::Class(ty) if ty.class == class => !ty.is_parameterized(),
            _ => self.as_super(ty, class).is_some_and(|found| !found.is_parameterized()),
        }
    }

    /// Sets whether an unchecked conversion was seen, and returns what it was.
    pub fn replace_unchecked(&self, seen: bool) -> bool {
        self.saw_unchecked_conversion.replace(seen)
    }

    /// Runs `convert`, and tells whether it used an unchecked conversion.
    pub fn watch_unchecked<T>(&self, convert: impl FnOnce() -> T) -> (T, bool) {
        let before = self.saw_unchecked_conversion.replace(false);
        let result = convert();
        (result, self.saw_unchecked_conversion.replace(before))
    }

    pub fn is_convertible(&self, from: Type, to: Type, context: Context) -> bool {
        match (from.is_primitive(), to.is_primitive()) {
            (true, true) => self.is_subtype(from, to),
            (false, false) => from != Type::Void && self.is_subtype_unchecked(from, to),
            _ if from.is_error() || to.is_error() => true,
            _ if context == Context::Strict => false,
            (true, false) => self.is_subtype(self.boxed(from), to),
            (false, true) => match self.shallow(from) {
                variable @ Type::Inference(_) => self.is_subtype(variable, self.boxed(to)),
                from => self.unboxed(from).is_some_and(|unboxed| self.is_subtype(unboxed, to)),
            },
        }
    }

    /// JLS 5.2
    pub fn is_assignable(&self, from: Type, constant: Option<Constant>, to: Type) -> bool {
        if let Some(value) = constant.and_then(Constant::as_int) {
            let narrow = if to.class().is_some() { self.unboxed_or_same(to) } else { to };
            if matches!(narrow, Type::Byte | Type::Short | Type::Char)
                && is_representable(value, narrow)
            {
                return true;
            }
        }
        self.is_convertible(from, to, Context::Loose)
    }
}
