//! The annotations of symbols (JLS 9.7), read on request from a source or a class file.

use super::{Class, Flags, Method, Symbol, Type};
use crate::base::constant::Constant;
use clinit_grammar::{Name, names};

#[derive(Clone, Debug)]
pub struct Annotation {
    pub class: &'static Class,
    /// In the order in which they are written. Defaults are left out.
    pub elements: Vec<(Name, ElementValue)>,
}

#[derive(Clone, Debug)]
pub enum ElementValue {
    /// Converted to the element's type.
    Constant(Constant),
    /// A class file may name one that the enum on the paths does not have.
    EnumConstant(&'static Class, Name),
    Class(Type),
    Annotation(Annotation),
    /// A single value for an array element is wrapped in this too.
    Array(Vec<ElementValue>),
}

impl Annotation {
    /// The value of an element; for an array, its components.
    pub fn values(&self, element: Name) -> &[ElementValue] {
        match self.elements.iter().find(|pair| pair.0 == element) {
            Some((_, ElementValue::Array(values))) => values,
            Some((_, single)) => std::slice::from_ref(single),
            None => &[],
        }
    }

    pub fn is_true(&self, element: &str) -> bool {
        matches!(self.values(Name::new(element)), [ElementValue::Constant(Constant::Boolean(true))])
    }

    /// The strings in `value`, which is how `@SuppressWarnings` has its keys.
    pub fn keys(&self) -> impl Iterator<Item = String> {
        /// A constant can be too long to spell out.
        const LONGEST_KEY: usize = 100;
        self.values(names::VALUE).iter().filter_map(|value| match value {
            ElementValue::Constant(Constant::String(text)) if text.size() < LONGEST_KEY => {
                String::from_utf8(text.bytes().into_owned()).ok()
            }
            _ => None,
        })
    }

    fn enum_constants(&self) -> impl Iterator<Item = &'static str> {
        self.values(names::VALUE).iter().filter_map(|value| match value {
            ElementValue::EnumConstant(_, name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Whether its interface and all its enum constants are on the paths.
    pub fn is_resolved(&self) -> bool {
        self.class.exists() && self.elements.iter().all(|pair| pair.1.is_resolved())
    }
}

impl ElementValue {
    fn is_resolved(&self) -> bool {
        match self {
            ElementValue::EnumConstant(class, name) => class.members().field(*name).is_some(),
            ElementValue::Annotation(nested) => nested.is_resolved(),
            ElementValue::Array(values) => values.iter().all(ElementValue::is_resolved),
            ElementValue::Constant(_) | ElementValue::Class(_) => true,
        }
    }
}

/// JLS 9.6.4.6
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deprecation {
    Ordinary,
    Terminal,
}

impl Symbol {
    /// From a source, all that stand among its modifiers, even those meant for its type.
    pub fn annotations(self) -> Vec<Annotation> {
        self.home().definition().map(|found| found.annotations(self)).unwrap_or_default()
    }

    pub fn annotation(self, class: &'static Class) -> Option<Annotation> {
        self.annotations().into_iter().find(|annotation| annotation.class == class)
    }

    /// For `VALUE_BASED` and `RESTRICTED`, whose annotations only the JDK's own classes can name.
    #[inline]
    pub fn has_jdk_mark(self, mark: Flags) -> bool {
        self.flags().contains(mark)
            && ["java/", "jdk/", "sun/"]
                .iter()
                .any(|root| self.home().binary_name().as_str().starts_with(root))
    }

    #[inline]
    pub fn deprecation(self) -> Option<Deprecation> {
        if !self.flags().intersects(Flags::DEPRECATED | Flags::NAMES_DEPRECATED) {
            return None;
        }
        let annotated = match self {
            // An implicit accessor has the annotations of its component (JLS 8.10.3).
            Symbol::Method(accessor) if accessor.flags.contains(Flags::IMPLICIT) => {
                accessor.owner.members().field(accessor.name).map_or(self, Symbol::Field)
            }
            _ => self,
        };
        match annotated.annotation(self.home().package.symbols.known().deprecated) {
            Some(annotation) if annotation.is_true("forRemoval") => Some(Deprecation::Terminal),
            Some(_) => Some(Deprecation::Ordinary),
            None => self.flags().contains(Flags::DEPRECATED).then_some(Deprecation::Ordinary),
        }
    }
}

impl Method {
    /// A list for each parameter, or none at all.
    pub fn parameter_annotations(&'static self) -> Vec<Vec<Annotation>> {
        self.owner.definition().map(|found| found.parameter_annotations(self)).unwrap_or_default()
    }

    /// That of an annotation interface's element.
    pub fn default_value(&'static self) -> Option<ElementValue> {
        let has_one = self.flags.contains(Flags::HAS_DEFAULT_VALUE);
        self.owner.definition().filter(|_| has_one)?.default_value(self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Retention {
    Source,
    #[default]
    Class,
    Runtime,
}

bitflags::bitflags! {
    /// Named as the constants of `java.lang.annotation.ElementType`, so `from_name` reads those.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Targets: u16 {
        const TYPE = 1;
        const FIELD = 1 << 1;
        const METHOD = 1 << 2;
        const PARAMETER = 1 << 3;
        const CONSTRUCTOR = 1 << 4;
        const LOCAL_VARIABLE = 1 << 5;
        const ANNOTATION_TYPE = 1 << 6;
        const PACKAGE = 1 << 7;
        const TYPE_PARAMETER = 1 << 8;
        const TYPE_USE = 1 << 9;
        const MODULE = 1 << 10;
        const RECORD_COMPONENT = 1 << 11;
    }
}

/// Without `@Target`, an annotation applies to all declarations and to no type.
impl Default for Targets {
    fn default() -> Targets {
        Targets::all() - Targets::TYPE_USE
    }
}

/// What an annotation interface says about its own uses (JLS 9.6.4).
#[derive(Clone, Copy, Debug, Default)]
pub struct MetaAnnotations {
    pub retention: Retention,
    pub targets: Targets,
    /// The value of `@Repeatable`.
    pub container: Option<&'static Class>,
    pub is_inherited: bool,
    pub is_documented: bool,
}

impl MetaAnnotations {
    pub(super) fn of(class: &'static Class) -> MetaAnnotations {
        let (known, mut meta) = (class.package.symbols.known(), MetaAnnotations::default());
        for annotation in Symbol::Class(class).annotations() {
            if annotation.class == known.retention {
                meta.retention = match annotation.enum_constants().next() {
                    Some("SOURCE") => Retention::Source,
                    Some("RUNTIME") => Retention::Runtime,
                    _ => Retention::Class,
                };
            } else if annotation.class == known.target {
                meta.targets = annotation.enum_constants().filter_map(Targets::from_name).collect();
            } else if annotation.class == known.repeatable
                && let [ElementValue::Class(container)] = annotation.values(names::VALUE)
            {
                meta.container = container.class();
            }
            meta.is_inherited |= annotation.class == known.inherited;
            meta.is_documented |= annotation.class == known.documented;
        }
        meta
    }
}
