//! Class loaders, and `Class.forName`.

use super::*;
use ristretto_classfile::Constant as PoolEntry;

/// A larger program is not searched for the users of a class.
const MOST_NAMED: usize = 2000;

pub fn on_loader(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    match (method.name, arguments) {
        ("loadClass", &[loader, name, ..]) => load_by_name(jvm, method, name, loader, false),
        ("getSystemClassLoader" | "getContextClassLoader", _) => {
            jvm.note_effect(Effect::Unknown(Reason::Call(method)));
            let is_static = method.flags.is_static();
            Some(Ok(if is_static { own_loader(&mut jvm.heap) } else { context_loader(jvm) }))
        }
        ("setContextClassLoader", _) => {
            jvm.environment.has_set_context_loader = true;
            None
        }
        (name, _) if name.ends_with("AssertionStatus") => {
            jvm.environment.has_changed_assertions = true;
            jvm.harmless(method)
        }
        _ => None,
    }
}

pub fn own_loader(heap: &mut Heap) -> Value {
    heap.constant_object("java/lang/ClassLoader", Vec::new(), Kind::OwnLoader)
}

pub fn context_loader(jvm: &mut Simulator) -> Value {
    if jvm.environment.has_set_context_loader {
        return Value::unknown(&Reason::Escaped);
    }
    own_loader(&mut jvm.heap)
}

/// Whether a loader is sure to find the program's classes.
pub fn sees_program(jvm: &Simulator, loader: Value) -> bool {
    jvm.heap.kind_of(loader) == Some(Kind::OwnLoader)
        || jvm.follows_hotspot() && loader != Value::Null
}

pub fn for_name(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    match *arguments {
        [name] => {
            let loader = own_loader(&mut jvm.heap);
            load_by_name(jvm, method, name, loader, true)
        }
        [name, Value::Int(initializes), loader] => {
            load_by_name(jvm, method, name, loader, initializes != 0)
        }
        _ => None,
    }
}

fn load_by_name(
    jvm: &mut Simulator,
    method: &'static Method,
    name: Value,
    loader: Value,
    initializes: bool,
) -> Modelled {
    let name = jvm.heap.string(name)?;
    if jvm.heap.kind_of(loader) != Some(Kind::OwnLoader) {
        jvm.escape([loader]);
        jvm.meet_unknown_code();
    }
    let is_array = name.starts_with('[');
    if is_array && (method.name != "forName" || !is_array_name(&name)) {
        return Some(Ok(jvm.doubt(Reason::Call(method))));
    }
    let class = jvm.program.probe(&name.replace('.', "/"));
    let element = class.element_type();
    if element.is_missing() || name.contains('/') || class.role == Role::BuiltIn && !is_array {
        // It may be on the class path of a real run.
        jvm.assume_class(element);
        return Some(Ok(jvm.doubt(Reason::Call(method))));
    } else if element.is_program() && !sees_program(jvm, loader) && !is_plugin(jvm, element, loader)
    {
        // Another loader may find none, or define a class of its own by that name.
        if initializes && (loader != Value::Null || !jvm.follows_hotspot()) {
            jvm.perhaps_initialize(class);
        }
        return Some(Ok(jvm.doubt(Reason::Call(method))));
    }
    let is_beside = |caller: &JvmClass| caller.package() == element.package();
    let is_jdks_own = element.role == Role::Jdk && jvm.stack.caller().is_some_and(is_beside);
    if element.is_program() && !sees_program(jvm, loader) {
        jvm.fallible(method);
    } else if !is_jdks_own {
        presence::may_not_find(jvm, class, None);
    }
    if !initializes {
        jvm.note(class, Incident::Passive(PassiveUse::LoadedOnly));
    } else if let Err(stop) = jvm.initialize(class, Cause::Reflection) {
        return Some(Err(stop));
    }
    Some(Ok(jvm.heap.mirror(class)))
}

/// Whether a loader of the program's own making is asked for classes that nothing else uses.
/// Then it makes no difference whether it delegates or defines copies of them.
fn is_plugin(jvm: &Simulator, class: &'static JvmClass, loader: Value) -> bool {
    if jvm.settings.goal != Goal::Facts
        || !jvm.heap.class_of(loader).is_some_and(JvmClass::is_program)
    {
        return false;
    }
    let loaded = jvm.log.events.iter();
    let loaded = loaded.filter(|event| event.incident == Incident::Passive(PassiveUse::LoadedOnly));
    let initialized = jvm.log.requests.iter().map(|request| request.class);
    let used =
        named_from(jvm.program, initialized.chain(loaded.map(|event| event.class)).collect());
    used.zip(named_from(jvm.program, vec![class])).is_some_and(|(used, own)| used.is_disjoint(&own))
}

/// The classes of the program that these are, or name however indirectly.
fn named_from(
    program: &Program,
    mut pending: Vec<&'static JvmClass>,
) -> Option<FxHashSet<&'static JvmClass>> {
    let mut found = FxHashSet::default();
    while let Some(class) = pending.pop().map(JvmClass::element_type) {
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
