//! Symbols and types as javac spells them in its messages, with simple class names.

use super::{
    Class, Field, Method, Nesting, Outline, Package, Type, TypeVariable, VariableOrigin, Wildcard,
};
use crate::base::diagnostic::{is_first_mention, number_among_namesakes};
use clinit_grammar::Name;
use std::fmt::{Display, Formatter, Result};

/// Items separated by commas without spaces.
#[derive(Clone, Copy, Debug)]
pub struct Commas<'a, T>(pub &'a [T]);

impl<T: Display> Display for Commas<'_, T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        write_separated(out, self.0, ",")
    }
}

fn write_separated<T: Display>(out: &mut Formatter<'_>, items: &[T], separator: &str) -> Result {
    for (index, item) in items.iter().enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { separator })?;
    }
    Ok(())
}

impl Display for Package {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(if self.is_unnamed() { "unnamed package" } else { self.name.as_str() })
    }
}

impl Display for Class {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let outline = match self.known_outline() {
            Some(outline) => outline,
            None => self.package.class(self.name_in_package()).outline(),
        };
        match outline.nesting {
            Nesting::Anonymous => write!(out, "<anonymous {}>", self.dotted_binary_name()),
            Nesting::Member
                if outline.has_enclosing_instance
                    && let Some(outer) = outline.enclosing_class =>
            {
                write!(out, "{outer}.{}", outline.simple_name)
            }
            _ if number_among_namesakes(self, outline.simple_name).1 => {
                match outline.enclosing_class {
                    Some(outer) if outline.nesting == Nesting::Member => {
                        write!(out, "{}.{}", outer.qualified_name(), outline.simple_name)
                    }
                    Some(_) => outline.simple_name.fmt(out),
                    None => out.write_str(&self.dotted_binary_name()),
                }
            }
            _ => outline.simple_name.fmt(out),
        }
    }
}

impl Class {
    /// `java.util.Map$Entry`
    pub fn dotted_binary_name(&self) -> String {
        let provisional = self
            .provisional_name
            .get()
            .filter(|_| self.binary_name() == clinit_grammar::names::EMPTY);
        provisional.copied().unwrap_or(self.binary_name()).as_str().replace('/', ".")
    }

    /// `java.util.Map.Entry`
    pub fn qualified_name(&'static self) -> String {
        let outline = self.outline();
        match (outline.nesting, outline.enclosing_class) {
            (Nesting::Member, Some(outer)) => {
                format!("{}.{}", outer.qualified_name(), outline.simple_name)
            }
            (Nesting::TopLevel, _) => self.dotted_binary_name(),
            _ => self.to_string(),
        }
    }
}

impl Display for Field {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        self.name.fmt(out)
    }
}

impl Display for Method {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        if !self.type_parameters.is_empty() {
            write!(out, "<{}>", Commas(self.type_parameters))?;
        }
        match self.owner.outline() {
            _ if !self.is_constructor() => self.name.fmt(out)?,
            Outline { nesting: Nesting::Member, has_enclosing_instance: true, .. } => {
                self.owner.fmt(out)?
            }
            outline => outline.simple_name.fmt(out)?,
        }
        match self.parameters {
            [fixed @ .., Type::Array(element)] if self.is_varargs() => {
                let comma = if fixed.is_empty() { "" } else { "," };
                write!(out, "({}{comma}{element}...)", Commas(fixed))
            }
            all => write!(out, "({})", Commas(all)),
        }
    }
}

impl Display for TypeVariable {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let is_new = is_first_mention(self);
        self.write_name(out)?;
        // javac explains it below the headline, and tells the names there from those in it.
        if is_new && let VariableOrigin::Class(..) | VariableOrigin::Method = self.origin {
            let _ = Commas(self.bounds()).to_string();
        }
        if is_new && let VariableOrigin::Class(owner, _) = self.origin {
            let _ = owner.to_string();
        }
        Ok(())
    }
}

impl TypeVariable {
    fn write_name(&self, out: &mut Formatter<'_>) -> Result {
        match self.origin {
            VariableOrigin::Capture(_) => {
                write!(out, "CAP#{}", number_among_namesakes(self, Name::new("CAP#")).0)
            }
            _ => match number_among_namesakes(self, Name::new(&format!("{}#", self.name))) {
                (number, true) => write!(out, "{}#{number}", self.name),
                _ => self.name.fmt(out),
            },
        }
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match *self {
            Type::Boolean => out.write_str("boolean"),
            Type::Byte => out.write_str("byte"),
            Type::Short => out.write_str("short"),
            Type::Char => out.write_str("char"),
            Type::Int => out.write_str("int"),
            Type::Long => out.write_str("long"),
            Type::Float => out.write_str("float"),
            Type::Double => out.write_str("double"),
            Type::Void => out.write_str("void"),
            Type::Null => out.write_str("<null>"),
            Type::Error(_) => out.write_str("<any>"),
            Type::Inference(_) => out.write_str("T"),
            Type::Class(ty) if ty.class.outline().nesting == Nesting::Anonymous => {
                match ty.class.direct_supertypes().last() {
                    Some(supertype) => write!(out, "<anonymous {}>", Type::Class(supertype)),
                    None => ty.class.fmt(out),
                }
            }
            Type::Class(ty) => {
                match (ty.outer, ty.class.outline()) {
                    (Some(outer), outline) if outline.nesting == Nesting::Member => {
                        write!(out, "{}.{}", Type::Class(outer), outline.simple_name)?;
                    }
                    _ => ty.class.fmt(out)?,
                }
                if ty.arguments.is_empty() {
                    return Ok(());
                } else if ty.size() > super::LARGEST_TYPE {
                    return out.write_str("<...>");
                }
                write!(out, "<{}>", Commas(ty.arguments))
            }
            Type::Array(component) => write!(out, "{component}[]"),
            Type::Variable(variable) => variable.fmt(out),
            Type::Wildcard(Wildcard::Unbounded) => out.write_str("?"),
            Type::Wildcard(Wildcard::Extends(bound)) => write!(out, "? extends {bound}"),
            Type::Wildcard(Wildcard::Super(bound)) => write!(out, "? super {bound}"),
            Type::Intersection(_) => out.write_str("INT#1"),
        }
    }
}
