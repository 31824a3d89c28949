//! Resolves the entries of a constant pool (JVMS 5.4.3).

use super::*;
use crate::classfile::Reference;
use ristretto_classfile::Constant as PoolEntry;
use ristretto_classfile::ReferenceKind;
use ristretto_classfile::attributes::Attribute;

/// A resolved entry of a constant pool.
#[derive(Clone, Copy)]
pub(super) enum Link {
    Class(&'static JvmClass),
    Field(&'static Field),
    Method(&'static Method),
    Dynamic(&'static CallSite),
    Broken,
}

/// Most entries of a pool are text, so only those that can be resolved have room for a link.
pub(super) struct Links {
    /// By the entry's index.
    places: Box<[u16]>,
    cells: Box<[OnceLock<Link>]>,
}

/// The entry of an `invokedynamic` instruction or of a dynamic constant (JVMS 4.4.10).
pub struct CallSite {
    /// The class whose pool `arguments` index.
    pub class: &'static JvmClass,
    pub bootstrap: &'static Method,
    pub arguments: Vec<u16>,
    pub name: &'static str,
    pub parameters: Vec<&'static str>,
    pub result: &'static str,
}

impl Links {
    fn of(class: &JvmClass) -> Links {
        let Some(file) = &class.file else { return Links { places: [].into(), cells: [].into() } };
        let mut count = 0;
        let places = (0..=file.pool.len() as u16).map(|index| match file.pool.get(index) {
            None
            | Some(PoolEntry::Utf8(_) | PoolEntry::NameAndType { .. } | PoolEntry::String(_)) => {
                u16::MAX
            }
            Some(_) => {
                count += 1;
                count - 1
            }
        });
        let places = places.collect();
        Links { places, cells: vec![OnceLock::new(); count.into()].into() }
    }

    #[inline]
    fn cell(&self, index: u16) -> Option<&OnceLock<Link>> {
        self.cells.get(usize::from(*self.places.get(usize::from(index))?))
    }
}

impl Program {
    #[inline]
    fn link(&self, class: &'static JvmClass, index: u16) -> Link {
        let resolve = || self.resolve(class, index).unwrap_or(Link::Broken);
        let cell = class.links.get_or_init(|| Links::of(class)).cell(index);
        cell.map_or(Link::Broken, |link| *link.get_or_init(resolve))
    }

    /// A member that cannot be found gets a stand-in of a missing class, whose effect is unknown.
    fn resolve(&self, class: &'static JvmClass, index: u16) -> Option<Link> {
        let file = class.file.as_ref()?;
        let entry = file.pool.get(index)?;
        if let &PoolEntry::Class(name) = entry {
            return Some(Link::Class(self.class(file.text(name).ok()?)));
        }
        let Reference { owner, name, descriptor } = file.reference(index)?;
        Some(match (entry, owner.map(|owner| self.class(owner))) {
            (PoolEntry::FieldRef { .. }, Some(owner)) => {
                Link::Field(owner.find_field(name).unwrap_or_else(|| {
                    let (owner, flags) = (self.stand_in(owner), Flags::empty());
                    arena::alloc(Field { owner, name, descriptor, flags, constant: None, slot: 0 })
                }))
            }
            (_, Some(owner)) => {
                Link::Method(owner.find_method(name, descriptor).unwrap_or_else(|| {
                    let (owner, public) = (self.stand_in(owner), Flags::PUBLIC.bits() as u16);
                    arena::alloc(Method::without_code(owner, name, descriptor, public))
                }))
            }
            (
                &PoolEntry::InvokeDynamic { bootstrap_method_attr_index: position, .. }
                | &PoolEntry::Dynamic { bootstrap_method_attr_index: position, .. },
                _,
            ) => {
                let Attribute::BootstrapMethods { mut methods, .. } =
                    file.attributes.decode("BootstrapMethods").ok()??
                else {
                    return None;
                };
                let entry = methods.get_mut(usize::from(position))?;
                let (parameters, result) = split_descriptor(descriptor);
                let bootstrap = self.method_handle(class, entry.bootstrap_method_ref)?.1;
                let arguments = std::mem::take(&mut entry.arguments);
                let site = CallSite { class, bootstrap, arguments, name, parameters, result };
                Link::Dynamic(arena::alloc(site))
            }
            _ => return None,
        })
    }

    /// The missing supertype that may declare a member, or else a missing twin of the class.
    /// Signature-polymorphic methods end up here too.
    fn stand_in(&self, class: &'static JvmClass) -> &'static JvmClass {
        let missing = class.ancestry().find(|ancestor| ancestor.role == Role::Missing);
        missing.unwrap_or_else(|| self.missing_twin(class.name))
    }

    pub fn class_at(&self, class: &'static JvmClass, index: u16) -> Option<&'static JvmClass> {
        let Link::Class(found) = self.link(class, index) else { return None };
        Some(found)
    }

    #[inline]
    pub fn field_at(&self, class: &'static JvmClass, index: u16) -> Option<&'static Field> {
        let Link::Field(found) = self.link(class, index) else { return None };
        Some(found)
    }

    #[inline]
    pub fn method_at(&self, class: &'static JvmClass, index: u16) -> Option<&'static Method> {
        let Link::Method(found) = self.link(class, index) else { return None };
        Some(found)
    }

    pub fn call_site_at(&self, class: &'static JvmClass, index: u16) -> Option<&'static CallSite> {
        let Link::Dynamic(found) = self.link(class, index) else { return None };
        Some(found)
    }

    /// The name and descriptor of a member of `class` itself. It loads no other class.
    fn own_member_at(class: &JvmClass, index: u16) -> Option<(&'static str, &'static str)> {
        let Reference { owner, name, descriptor } = class.file.as_ref()?.reference(index)?;
        (owner? == class.name).then_some((name, descriptor))
    }

    /// The name of the method at an index of the pool. It loads no class.
    pub fn member_name_at(class: &JvmClass, index: u16) -> Option<&'static str> {
        class.file.as_ref()?.reference(index).map(|method| method.name)
    }

    pub fn own_field_at(&self, class: &'static JvmClass, index: u16) -> Option<&'static Field> {
        Program::own_member_at(class, index).and_then(|_| self.field_at(class, index))
    }

    /// The name and descriptor of the method of `class` that an instruction calls or makes a
    /// lambda of.
    pub fn own_method_named_by(
        &self,
        class: &'static JvmClass,
        op: &Op,
    ) -> Option<(&'static str, &'static str)> {
        match *op {
            Op::Invoke(_, index) => Program::own_member_at(class, index),
            Op::InvokeDynamic(index) => {
                let (_, method) = self.call_site_at(class, index)?.implementation(self)?;
                (method.owner == class).then_some((method.name, method.descriptor))
            }
            _ => None,
        }
    }

    /// The class through which a field or method is named, which may only inherit it.
    pub fn qualifier_at(&self, class: &'static JvmClass, index: u16) -> Option<&'static JvmClass> {
        match *class.file.as_ref()?.pool.get(index)? {
            PoolEntry::FieldRef { class_index, .. } | PoolEntry::MethodRef { class_index, .. } => {
                self.class_at(class, class_index)
            }
            _ => None,
        }
    }

    /// A handle of a constructor has `Dispatch::Special`.
    pub fn method_handle(
        &self,
        class: &'static JvmClass,
        index: u16,
    ) -> Option<(Dispatch, &'static Method)> {
        let pool = class.file.as_ref()?.pool;
        let (kind, &member) = pool.try_get_method_handle(index).ok()?;
        let dispatch = match kind {
            ReferenceKind::InvokeStatic => Dispatch::Static,
            ReferenceKind::InvokeSpecial | ReferenceKind::NewInvokeSpecial => Dispatch::Special,
            _ => Dispatch::Virtual,
        };
        // A damaged handle could lead back to the call site that is being linked.
        if pool.try_get_invoke_dynamic(member).is_ok() || pool.try_get_dynamic(member).is_ok() {
            return None;
        }
        Some((dispatch, self.method_at(class, member)?))
    }

    /// The class that an instruction of `class` initializes (JVMS 5.5).
    pub fn actively_used(&self, class: &'static JvmClass, op: &Op) -> Option<&'static JvmClass> {
        match *op {
            Op::New(index) => self.class_at(class, index),
            Op::GetStatic(index) | Op::PutStatic(index) => Some(self.field_at(class, index)?.owner),
            Op::Invoke(Dispatch::Static, index) => Some(self.method_at(class, index)?.owner),
            _ => None,
        }
    }
}

impl std::fmt::Display for CallSite {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name)
    }
}

crate::base::identity::compare_by_address!(CallSite);

impl CallSite {
    /// For the dynamic constant that stands for an enum constant in a switch: its class and name.
    pub fn enum_constant(&self, program: &Program) -> Option<(String, String)> {
        let &[_, class, name] = self.arguments.as_slice() else { return None };
        let class = *program.call_site_at(self.class, class)?.arguments.get(1)?;
        let text = |index| self.class.pool_constant(index).map(|text| text.to_string());
        text(class).zip(text(name))
    }

    /// For a lambda or a method reference, the method that it calls.
    pub fn implementation(&self, program: &Program) -> Option<(Dispatch, &'static Method)> {
        let is_lambda = self.bootstrap.owner.name == "java/lang/invoke/LambdaMetafactory";
        program.method_handle(self.class, *self.arguments.get(1).filter(|_| is_lambda)?)
    }

    /// For a lambda or a method reference, the descriptor of the interface's method.
    pub fn interface_descriptor(&self) -> Option<&'static str> {
        self.class.method_type_at(*self.arguments.first()?)
    }
}
