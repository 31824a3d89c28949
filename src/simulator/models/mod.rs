//! What the JVM and the JDK do that is not interpreted from bytecode.
//!
//! Whatever a specification leaves open, or the JVM of a run may set otherwise, is unknown. Only in
//! search of hazards do the models follow what HotSpot does by default.

mod callbacks;
mod conversion;
mod dynamic;
mod handles;
mod identity;
mod jdk_statics;
mod lang;
mod library;
mod presence;
mod reflection;
mod shortcut;
mod threads;

pub(super) use dynamic::{call_lambda, invoke_dynamic, load_constant};
pub(super) use identity::{are_same, asks_for_class_of};
pub(super) use jdk_statics::get_library_static;
pub(super) use lang::deep_units;
pub(super) use library::is_simulated;
pub(super) use presence::{may_lack_class, may_lack_memory};
pub(super) use reflection::runs_any_code;
pub(super) use threads::Threads;

use super::*;
use conversion::{is_box, is_primitive};

const ANY_OBJECT: &str = "Ljava/lang/Object;";

/// What the models remember from run to run.
#[derive(Default)]
pub(super) struct Answers {
    set_once: FxHashMap<&'static Field, bool>,
    literals: FxHashMap<(&'static JvmClass, u16), Value>,
}

/// What the program has changed in the JVM's setup, on any path of a run.
#[derive(Clone, Copy, Default)]
pub(super) struct Environment {
    /// Until then, it is the loader of the program.
    pub has_set_context_loader: bool,
    has_redirected_console: bool,
    has_changed_assertions: bool,
    has_changed_properties: bool,
}

impl Environment {
    /// The program calls this method, or may.
    pub fn see_call(&mut self, method: &Method) {
        let changes = ["setProperty", "clearProperty", "setProperties", "getProperties"];
        self.has_changed_properties |=
            method.owner.name == "java/lang/System" && changes.contains(&method.name);
    }

    /// Takes over the changes of a remembered run.
    pub fn add(&mut self, other: Environment) {
        self.has_redirected_console |= other.has_redirected_console;
        self.has_changed_assertions |= other.has_changed_assertions;
        self.has_changed_properties |= other.has_changed_properties;
    }
}

/// Without a model, a method is interpreted if it is simulated, and else not followed.
pub fn model(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    presence::may_lack_member_of(jvm, method.owner);
    if lang::calls_into_internals(&jvm.stack, method.owner) || may_fail_spuriously(jvm, method) {
        return Some(Ok(jvm.give_up(method, arguments, &Reason::Unsupported)));
    }
    by_receiver(jvm, method, arguments)
        .or_else(|| by_class(jvm, method, arguments))
        .or_else(|| threads::on_threads(jvm, method, arguments))
        .or_else(|| lang::call_for_string(jvm, method, arguments))
}

pub fn on_unknown_receiver(
    jvm: &mut Simulator,
    method: &'static Method,
    arguments: &[Value],
) -> Modelled {
    if method.owner.name.starts_with("java/io/Print") {
        jvm.tell(|_| Moment::GivenUp(method, Reason::Call(method)));
    }
    let may_load = matches!(method.owner.name, "java/lang/ClassLoader" | "java/lang/Thread");
    let loaded = may_load.then(|| reflection::on_loader(jvm, method, arguments)).flatten();
    loaded.or_else(|| threads::on_threads(jvm, method, arguments))
}

fn by_receiver(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    let (&this, given) = arguments.split_first().filter(|_| !method.flags.is_static())?;
    match jvm.heap.kind_of(this)? {
        Kind::Plain => None,
        _ if method.owner.name == "java/lang/Object" => None,
        Kind::Mirror(class) => reflection::on_class(jvm, method, class, given),
        Kind::Reflected(_) | Kind::Scanned => reflection::on_member(jvm, method, this, given),
        Kind::Lookup(caller) => handles::on_lookup(jvm, method, caller, given),
        Kind::MethodType => handles::on_method_type(jvm, method, this, given),
        Kind::Handle(_) => handles::on_handle(jvm, method, this, given),
        Kind::Services => reflection::on_services(jvm, method, this),
        Kind::ServiceIterator => reflection::on_service_iterator(jvm, method, this),
        Kind::Provider(factory) => reflection::on_provider(jvm, method, factory),
        Kind::Variable(field) => handles::on_variable(jvm, method, this, field, given),
        _ => None,
    }
}

fn by_class(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    let class = method.owner.name;
    match class.strip_prefix("java/lang/").unwrap_or(class) {
        "Object" => lang::on_object(jvm, method, arguments),
        "System" => lang::on_system(jvm, method, arguments),
        "ThreadLocal" => lang::on_thread_local(jvm, method, arguments),
        "Throwable" => lang::on_throwable(jvm, method, arguments),
        "StringUTF16" if method.name == "isBigEndian" => Some(Ok(Value::truth(false))),
        "String" | "AbstractStringBuilder" | "StringBuffer" => {
            lang::on_string(jvm, method, arguments)
        }
        "Math" | "StrictMath" => lang::on_math(jvm, method, arguments).map(Ok),
        "Boolean" | "Byte" | "Short" | "Character" | "Integer" | "Long" | "Float" | "Double" => {
            lang::on_box(jvm, method, arguments)
        }
        "IO" | "java/io/PrintStream" => lang::print(jvm, method, arguments),
        "java/util/ServiceLoader" => reflection::load_services(jvm, method, arguments).map(Ok),
        "ClassLoader" | "Thread" => reflection::on_loader(jvm, method, arguments),
        "Class" | "Enum" | "reflect/Array" | "reflect/AccessibleObject" => {
            reflection::on_reflection(jvm, method, arguments)
        }
        "invoke/MethodHandles" | "invoke/MethodHandles$Lookup" | "invoke/MethodType" => {
            handles::on_handle_factory(jvm, method, arguments)
        }
        "java/security/AccessController" => lang::run_privileged(jvm, method, arguments),
        "java/util/TimSort" | "java/util/ComparableTimSort" => {
            callbacks::sort(jvm, method, arguments)
        }
        "java/util/Arrays" | "java/util/Locale" | "java/util/Objects" => {
            lang::on_utility(jvm, method, arguments)
        }
        _ if class.ends_with("Pipeline") => lang::on_pipeline(jvm, method, arguments),
        _ if class.starts_with("java/") => None,
        _ => lang::on_internals(jvm, method, arguments).map(Ok),
    }
}

fn may_fail_spuriously(jvm: &Simulator, method: &Method) -> bool {
    method.name.starts_with("weakCompareAndSet")
        && !jvm.follows_hotspot()
        && jvm.stack.is_called_by_program()
}
