//! What a JVM checks as it derives a class from its class file (JVMS 5.3.5).

use super::{Fault, Linker};
use crate::base::flags::Flags;
use crate::classfile::ClassFile;
use crate::simulator::program::{JvmClass, Method, NEWEST_CLASS_VERSION, Program, Role};
use ristretto_classfile::attributes::Attribute;

const PREVIEW_MINOR_VERSION: u16 = 0xffff;

impl Linker<'_> {
    pub(super) fn load(&mut self, class: &'static JvmClass) -> Result<(), Fault> {
        if let Some(&known) = self.loaded.get(class) {
            return known;
        }
        let result = match (&class.file, class.component) {
            _ if class.is_missing() => Err(Fault::Missing(class)),
            (Some(file), _) if class.is_program() => self.derive(class, file),
            (_, Some(component)) => self.load(component),
            _ => Ok(()),
        };
        self.loaded.insert(class, result);
        result
    }

    fn derive(&mut self, class: &'static JvmClass, file: &ClassFile) -> Result<(), Fault> {
        if file.major_version > NEWEST_CLASS_VERSION {
            return Err(Fault::TooNew(class));
        } else if file.minor_version == PREVIEW_MINOR_VERSION {
            return Err(Fault::Preview(class));
        } else if file.name != class.name {
            return Err(Fault::Misnamed(class));
        }
        for &parent in class.superclass.iter().chain(&class.interfaces) {
            self.load(parent)?;
            if !permits(parent, class) {
                return Err(Fault::NotPermitted(class, parent));
            } else if !self.is_accessible(parent, class) {
                return Err(Fault::Inaccessible(class, parent));
            }
        }
        if let Some(parent) = class.interfaces.iter().find(|parent| !parent.is_interface()) {
            return Err(Fault::ImplementsClass(class, parent));
        }
        match class.superclass {
            Some(parent) if parent.is_interface() => Err(Fault::ExtendsInterface(class, parent)),
            Some(parent) if parent.flags.is_final() => Err(Fault::ExtendsFinal(class, parent)),
            _ => overridden_final(class).map_or(Ok(()), |it| Err(Fault::OverridesFinal(class, it))),
        }
    }

    /// JVMS 5.4.4
    pub(super) fn is_accessible(&self, class: &JvmClass, from: &JvmClass) -> bool {
        if !class.flags.contains(Flags::PUBLIC) {
            return class.package() == from.package();
        }
        class.role != Role::Jdk
            || class.name.starts_with("java/")
            || is_exported(self.program, class) != Some(false)
            || self.program.is_in_jdk(from.name)
    }
}

/// Whether the module of a class of the JDK exports its package to all. `None` without modules.
fn is_exported(program: &Program, class: &JvmClass) -> Option<bool> {
    let (package, simple) = class.name.rsplit_once('/')?;
    let file_name = format!("{simple}.class");
    let module = program.jdk.iter().find(|module| module.read(package, &file_name).is_some())?;
    let file = ClassFile::parse(module.read("", "module-info.class")?.ok()?.bytes).ok()?;
    let Attribute::Module { exports, .. } = file.attributes.decode("Module").ok()?? else {
        return None;
    };
    let mut unqualified = exports.iter().filter(|export| export.to_index.is_empty());
    Some(unqualified.any(|export| file.name_at(export.index).is_ok_and(|name| name == package)))
}

fn permits(parent: &JvmClass, class: &JvmClass) -> bool {
    const ATTRIBUTE: &str = "PermittedSubclasses";
    let Some(file) = parent.file.as_ref().filter(|file| file.attributes.has(ATTRIBUTE)) else {
        return true;
    };
    let mut permitted = file.attributes.indices(ATTRIBUTE).unwrap_or_default().into_iter();
    permitted.any(|index| file.name_at(index).is_ok_and(|name| name == class.name))
        && (class.flags.contains(Flags::PUBLIC) || class.package() == parent.package())
}

/// JVMS 5.4.5
fn overridden_final(class: &'static JvmClass) -> Option<&'static Method> {
    let is_virtual = |method: &Method| !method.flags.intersects(Flags::STATIC | Flags::PRIVATE);
    let is_visible = |method: &Method| {
        method.flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
            || method.owner.package() == class.package()
    };
    let inherited = class.superclasses().skip(1).flat_map(|parent| &parent.members().methods);
    inherited.filter(|method| method.flags.is_final()).find(|method| {
        is_virtual(method)
            && is_visible(method)
            && class.declared_method(method.name, method.descriptor).is_some_and(is_virtual)
    })
}
