//! Class loaders, and `Class.forName`.

use super::presence::element_type;
use super::*;
use crate::simulator::program::Role;
use ristretto_classfile::Constant as PoolEntry;

/// A larger program is not searched for the users of a class.
const MOST_NAMED: usize = 2000;

impl Simulator<'_> {
    pub(super) fn model_of_loader(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        match (method.name, arguments) {
            ("loadClass", &[loader, name, ..]) => self.load_by_name(method, name, loader, false),
            ("getSystemClassLoader" | "getContextClassLoader", _) => {
                self.note_effect(Effect::Unknown(Reason::Call(method)));
                let is_static = method.flags.is_static();
                Some(Ok(if is_static { self.own_loader() } else { self.context_loader() }))
            }
            ("setContextClassLoader", _) => {
                self.identities.has_set_context_loader = true;
                None
            }
            (name, _) if name.ends_with("AssertionStatus") => {
                self.unfollowed.has_changed_assertions = true;
                self.harmless(method)
            }
            _ => None,
        }
    }

    pub(super) fn own_loader(&mut self) -> Value {
        self.constant_object("java/lang/ClassLoader", Vec::new(), Kind::OwnLoader)
    }

    pub(super) fn context_loader(&mut self) -> Value {
        if self.identities.has_set_context_loader {
            return Value::unknown(&Reason::Escaped);
        }
        self.own_loader()
    }

    /// Whether a loader is sure to find the program's classes.
    pub(super) fn sees_program(&self, loader: Value) -> bool {
        self.kind_of(loader) == Some(Kind::OwnLoader)
            || self.follows_hotspot() && loader != Value::Null
    }

    pub(super) fn for_name(&mut self, method: &'static Method, arguments: &[Value]) -> Modelled {
        match *arguments {
            [name] => {
                let loader = self.own_loader();
                self.load_by_name(method, name, loader, true)
            }
            [name, Value::Int(initializes), loader] => {
                self.load_by_name(method, name, loader, initializes != 0)
            }
            _ => None,
        }
    }

    fn load_by_name(
        &mut self,
        method: &'static Method,
        name: Value,
        loader: Value,
        initializes: bool,
    ) -> Modelled {
        let name = self.string(name)?;
        if self.kind_of(loader) != Some(Kind::OwnLoader) {
            self.escape([loader]);
            self.meet_unknown_code();
        }
        let is_array = name.starts_with('[');
        if is_array && (method.name != "forName" || !is_array_name(&name)) {
            return Some(Ok(self.doubt(Reason::Call(method))));
        }
        let class = self.program.probe(&name.replace('.', "/"));
        let element = element_type(class);
        if element.is_missing() || name.contains('/') || class.role == Role::BuiltIn && !is_array {
            // It may be on the class path of a real run.
            self.assume_class(element);
            return Some(Ok(self.doubt(Reason::Call(method))));
        } else if element.is_program()
            && !self.sees_program(loader)
            && !self.is_plugin(element, loader)
        {
            // Another loader may find none, or define a class of its own by that name.
            if initializes && (loader != Value::Null || !self.follows_hotspot()) {
                self.perhaps_initialize(class);
            }
            return Some(Ok(self.doubt(Reason::Call(method))));
        }
        let is_beside = |caller: &JvmClass| package_of(caller) == package_of(element);
        let is_jdks_own = element.role == Role::Jdk && self.caller().is_some_and(is_beside);
        if element.is_program() && !self.sees_program(loader) {
            self.fallible(method);
        } else if !is_jdks_own {
            self.may_not_find(class, None);
        }
        if !initializes {
            self.note(class, Incident::Passive(PassiveUse::LoadedOnly));
        } else if let Err(stop) = self.initialize(class, Cause::Reflection) {
            return Some(Err(stop));
        }
        Some(Ok(self.mirror(class)))
    }

    /// Whether a loader of the program's own making is asked for classes that nothing else uses.
    /// Then it makes no difference whether it delegates or defines copies of them.
    fn is_plugin(&self, class: &'static JvmClass, loader: Value) -> bool {
        if self.settings.goal != Goal::Facts
            || !self.class_of(loader).is_some_and(JvmClass::is_program)
        {
            return false;
        }
        let loaded = self.log.events.iter();
        let loaded =
            loaded.filter(|event| event.incident == Incident::Passive(PassiveUse::LoadedOnly));
        let initialized = self.log.requests.iter().map(|request| request.class);
        let used =
            named_from(self.program, initialized.chain(loaded.map(|event| event.class)).collect());
        used.zip(named_from(self.program, vec![class]))
            .is_some_and(|(used, own)| used.is_disjoint(&own))
    }
}

/// The classes of the program that these are, or name however indirectly.
fn named_from(
    program: &Program,
    mut pending: Vec<&'static JvmClass>,
) -> Option<FxHashSet<&'static JvmClass>> {
    let mut found = FxHashSet::default();
    while let Some(class) = pending.pop().map(element_type) {
        let Some(file) = class.file.as_ref().filter(|_| class.is_program() && found.insert(class))
        else {
            continue;
        };
        if found.len() > MOST_NAMED {
            return None;
        }
        pending.extend(file.pool.iter().filter_map(|entry| match *entry {
            PoolEntry::Class(name) => Some(program.probe(file.text(name).ok()?)),
            _ => None,
        }));
    }
    Some(found)
}

/// Whether it is the descriptor of an array, with dots.
fn is_array_name(name: &str) -> bool {
    let element = name.trim_start_matches('[');
    let class = element.strip_prefix('L').and_then(|rest| rest.strip_suffix(';'));
    let is_class = class.is_some_and(|class| !class.is_empty() && !class.contains([';', '[']));
    name.len() - element.len() <= u8::MAX.into()
        && (is_class || element.len() == 1 && "ZBSCIJFD".contains(element))
}
