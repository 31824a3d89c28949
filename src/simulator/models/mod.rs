//! What the JVM and the JDK do that is not interpreted from bytecode.
//!
//! Whatever a specification leaves open, or the JVM of a run may set otherwise, is unknown. Only in
//! search of hazards do the models follow what HotSpot does by default.

mod callbacks;
mod conversion;
mod dynamic;
mod handles;
mod identity;
mod internals;
mod jdk_statics;
mod kind;
mod lambdas;
mod library;
mod loaders;
mod numbers;
mod objects;
mod presence;
mod printing;
mod reason;
mod records;
mod reflection;
mod services;
mod shortcut;
mod strings;
mod threads;

pub(super) use identity::Identities;
pub(super) use kind::{Kind, Member};
pub(super) use library::is_simulated;
pub use reason::Reason;
pub(super) use reflection::runs_any_code;
pub(super) use threads::Threads;

use super::*;

const ANY_OBJECT: &str = "Ljava/lang/Object;";
const STRING: &str = "java/lang/String";

/// The result of a method of the JDK; `None` if it has no model.
type Modelled = Option<Step<Value>>;

/// What the models remember from run to run.
#[derive(Default)]
pub(super) struct Memory {
    set_once: FxHashMap<&'static Field, bool>,
    mirrors: FxHashMap<&'static JvmClass, Value>,
    literals: FxHashMap<(&'static JvmClass, u16), Value>,
}

fn package_of(class: &JvmClass) -> &'static str {
    class.name.rsplit_once('/').map_or("", |parts| parts.0)
}

impl Simulator<'_> {
    /// Without a model, a method is interpreted if it is simulated, and else not followed.
    pub(crate) fn model(&mut self, method: &'static Method, arguments: &[Value]) -> Modelled {
        self.may_lack_member_of(method.owner);
        if self.calls_into_internals(method.owner) || self.may_fail_spuriously(method) {
            return Some(Ok(self.give_up(method, arguments, &Reason::Unsupported)));
        }
        self.model_by_receiver(method, arguments)
            .or_else(|| self.model_by_class(method, arguments))
            .or_else(|| self.model_of_threads(method, arguments))
            .or_else(|| self.call_for_string(method, arguments))
    }

    pub(crate) fn model_on_unknown_receiver(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        let may_load = matches!(method.owner.name, "java/lang/ClassLoader" | "java/lang/Thread");
        let loaded = may_load.then(|| self.model_of_loader(method, arguments)).flatten();
        loaded.or_else(|| self.model_of_threads(method, arguments))
    }

    fn model_by_receiver(&mut self, method: &'static Method, arguments: &[Value]) -> Modelled {
        let (&this, given) = arguments.split_first().filter(|_| !method.flags.is_static())?;
        match self.kind_of(this)? {
            Kind::Plain => None,
            _ if method.owner.name == "java/lang/Object" => None,
            Kind::Mirror(class) => self.model_of_class(method, class, given),
            Kind::Reflected(_) | Kind::Scanned => self.model_of_member(method, this, given),
            Kind::Lookup(caller) => self.model_of_lookup(method, caller, given),
            Kind::MethodType => self.model_of_method_type(method, this, given),
            Kind::Handle(_) => self.model_of_handle(method, this, given),
            Kind::Services => self.model_of_services(method, this),
            Kind::ServiceIterator => self.model_of_service_iterator(method, this),
            Kind::Provider(factory) => self.model_of_provider(method, factory),
            Kind::Variable(field) => self.model_of_variable(method, this, field, given),
            _ => None,
        }
    }

    fn model_by_class(&mut self, method: &'static Method, arguments: &[Value]) -> Modelled {
        let class = method.owner.name;
        match class.strip_prefix("java/lang/").unwrap_or(class) {
            "Object" => self.model_of_object(method, arguments),
            "System" => self.model_of_system(method, arguments),
            "ThreadLocal" => self.model_of_thread_local(method, arguments),
            "Throwable" => self.model_of_throwable(method, arguments),
            "StringUTF16" if method.name == "isBigEndian" => Some(Ok(Value::truth(false))),
            "String" | "AbstractStringBuilder" | "StringBuffer" => {
                self.model_of_string(method, arguments)
            }
            "Math" | "StrictMath" => self.model_of_math(method, arguments).map(Ok),
            "Boolean" | "Byte" | "Short" | "Character" | "Integer" | "Long" | "Float"
            | "Double" => self.model_of_box(method, arguments),
            "IO" | "java/io/PrintStream" => self.print(method, arguments),
            "java/util/ServiceLoader" => self.load_services(method, arguments).map(Ok),
            "ClassLoader" | "Thread" => self.model_of_loader(method, arguments),
            "Class" | "Enum" | "reflect/Array" | "reflect/AccessibleObject" => {
                self.model_of_reflection(method, arguments)
            }
            "invoke/MethodHandles" | "invoke/MethodHandles$Lookup" | "invoke/MethodType" => {
                self.model_of_handle_factory(method, arguments)
            }
            "java/security/AccessController" => self.run_privileged(method, arguments),
            "java/util/TimSort" | "java/util/ComparableTimSort" => self.sort(method, arguments),
            "java/util/Arrays" | "java/util/Locale" | "java/util/Objects" => {
                self.model_of_utility(method, arguments)
            }
            _ if class.ends_with("Pipeline") => self.model_of_pipeline(method, arguments),
            _ if class.starts_with("java/") => None,
            _ => self.model_of_internals(method, arguments).map(Ok),
        }
    }

    fn may_fail_spuriously(&self, method: &Method) -> bool {
        method.name.starts_with("weakCompareAndSet")
            && !self.follows_hotspot()
            && self.is_called_by_program()
    }

    /// Whether to take what HotSpot does by default for what every JVM does.
    fn follows_hotspot(&self) -> bool {
        self.seeks_hazards()
    }

    /// The class whose code is running.
    fn caller(&self) -> Option<&'static JvmClass> {
        self.stack.last().map(|activation| activation.site.method.owner)
    }

    fn is_called_by_program(&self) -> bool {
        self.caller().is_some_and(JvmClass::is_program)
    }

    /// For a model that only watches what the JDK's own code does.
    fn interpret_unmodelled(&mut self, method: &'static Method, arguments: &[Value]) -> Modelled {
        let has_room = self.stack.last().is_none_or(|top| top.depth_in_initializer < DEEPEST_CALL);
        let code = method.code().filter(|_| has_room && is_simulated(method.owner))?;
        Some(self.interpret(method, code, Frame::for_call(method, code, arguments)))
    }

    /// The result of a method that returns normally, calls nothing back and keeps no argument.
    pub(crate) fn harmless(&mut self, method: &'static Method) -> Modelled {
        Some(Ok(self.unknown(Reason::Call(method))))
    }

    /// Like `harmless`, for a method that rejects some arguments.
    fn fallible(&mut self, method: &'static Method) -> Modelled {
        if self.follows_hotspot() {
            return self.harmless(method);
        }
        Some(Ok(self.doubt(Reason::Call(method))))
    }

    /// An unknown result, in whose place an exception may come.
    fn doubt(&mut self, reason: Reason) -> Value {
        let result = self.unknown(reason);
        self.may_throw(Value::first_reason(&[result]));
        result
    }

    /// Gives up on the running method, whose frame no longer holds `values`.
    fn abandon(&mut self, values: &[Value]) -> Stop {
        self.escape(values.iter().copied());
        UNSUPPORTED
    }

    /// An object that only the models look into, and that never changes.
    fn constant_object(&mut self, class: &str, slots: Vec<Value>, kind: Kind) -> Value {
        let object = self.allocate(self.program.class(class), slots, kind);
        self.freeze(object);
        object
    }

    fn array_holding(&mut self, component: &str, elements: Vec<Value>) -> Value {
        self.allocate(self.program.class(&format!("[L{component};")), elements, Kind::Plain)
    }

    /// The objects that `roots` lead to, whichever run made them.
    fn objects_behind(&self, roots: &[Value]) -> Vec<Value> {
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        let mut pending = roots.to_vec();
        while let Some(value) = pending.pop() {
            if let Some(object) = self.object(value).filter(|_| seen.insert(value.object())) {
                found.push(value);
                pending.extend(object.slots.iter().filter(|slot| slot.object().is_some()));
            }
        }
        found
    }

    /// What an array holds; `None` if unknown code can have changed it.
    fn read_elements(&mut self, array: Value) -> Option<Vec<Value>> {
        let length = self.elements(array)?.len();
        Some((0..length).map(|slot| self.read(array, slot, false)).collect())
    }
}
