//! Compares verification types, and loads the classes that HotSpot loads to do so.

use super::frame::{OBJECT, Type};
use super::{Fault, Linker};
use crate::simulator::program::JvmClass;

impl Linker<'_> {
    fn load_named(&mut self, name: &str) -> Result<&'static JvmClass, Fault> {
        let class = self.program.probe(name);
        self.load(class).map(|()| class)
    }

    /// Equal names need no class, and an interface takes any object without loading its class.
    pub(super) fn assign(&mut self, value: Type, target: Type) -> Result<(), Fault> {
        use Type::Reference;
        match (value, target) {
            _ if value == target => Ok(()),
            (_, Type::Top) | (Type::Null, Reference { .. }) => Ok(()),
            (Reference { .. }, Reference { dimensions: 0, element: Some(OBJECT) }) => Ok(()),
            (Reference { dimensions: 1.., .. }, Reference { dimensions: 1.., .. }) => {
                self.assign(value.component(), target.component())
            }
            (
                Reference { dimensions, element },
                Reference { dimensions: 0, element: Some(name) },
            ) => {
                let target = self.load_named(name)?;
                if target.is_interface() {
                    return Ok(());
                }
                let class = element.filter(|_| dimensions == 0).ok_or(Fault::Malformed)?;
                let class = self.load_named(class)?;
                let is_subclass = class.superclasses().any(|parent| parent == target);
                if is_subclass { Ok(()) } else { Err(Fault::NotSubclass(class, target)) }
            }
            _ => Err(Fault::Malformed),
        }
    }

    /// The type of a slot where two paths join, in code without frames (JVMS 4.10.2.2).
    pub(super) fn merge(&mut self, known: Type, new: Type) -> Result<Type, Fault> {
        use Type::Reference;
        let object = Type::class(OBJECT);
        Ok(match (known, new) {
            _ if known == new => known,
            (Type::Null, other @ Reference { .. }) | (other @ Reference { .. }, Type::Null) => {
                other
            }
            (Reference { .. }, Reference { .. }) if known == object || new == object => object,
            (Reference { dimensions: 1.., .. }, Reference { dimensions: 1.., .. }) => {
                match self.merge(known.component(), new.component())? {
                    Type::Top => object,
                    component => component.array(),
                }
            }
            (
                Reference { dimensions: 0, element: Some(known) },
                Reference { dimensions: 0, element: Some(new) },
            ) => {
                let (known, new) = (self.load_named(known)?, self.load_named(new)?);
                let is_common = |class: &&JvmClass| new.superclasses().any(|other| other == *class);
                known.superclasses().find(is_common).map_or(object, |class| Type::class(class.name))
            }
            (Reference { .. }, Reference { .. }) => object,
            _ => Type::Top,
        })
    }
}
