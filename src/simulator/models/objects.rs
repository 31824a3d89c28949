//! The natives of `Object`, `System` and `Throwable`, and other methods that rest on the JVM.

use super::conversion::is_primitive;
use super::*;

/// The properties that the JDK's initializers read, but that decide no result. `sort` accounts for
/// the second.
const NEUTRAL_PROPERTIES: [&str; 2] =
    ["org.openjdk.java.util.stream.tripwire", "java.util.Arrays.useLegacyMergeSort"];

impl Simulator<'_> {
    pub(super) fn model_of_object(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        let &this = arguments.first()?;
        Some(Ok(match method.name {
            "<init>" => {
                self.register_finalizer(this);
                Value::Unset
            }
            "hashCode" => self.unknown(Reason::IdentityHash),
            "toString" => {
                let hash = self.call_library(("java/lang/Object", "hashCode", "()I"), &[this]);
                return Some(hash.map(|_| self.unknown(Reason::IdentityHash)));
            }
            "notify" | "notifyAll" => {
                return self.model_of_threads(method, arguments).or_else(|| self.fallible(method));
            }
            "getClass" if self.kind_of(this).is_some_and(Kind::has_real_class) => {
                self.asks_for_class_of(this);
                self.mirror(self.class_of(this)?)
            }
            "getClass" => return self.harmless(method),
            "clone" if self.is_instance(this, self.program.class("java/lang/Cloneable"))? => {
                let copy = self.duplicate_object(this);
                return Some(copy.inspect(|&copy| self.register_finalizer(copy)));
            }
            "clone" => return Some(Err(self.throw("CloneNotSupportedException"))),
            _ => return None,
        }))
    }

    /// Another thread may run it at any time from now on (JLS 12.6).
    fn register_finalizer(&mut self, object: Value) {
        let class = self.class_of(object).filter(|class| class.is_program());
        let Some(class) = class.filter(|_| !self.follows_hotspot()) else { return };
        let declared = self.program.class("java/lang/Object").declared_method("finalize", "()V");
        if let Some(finalizer) = declared.and_then(|declared| self.select(class, declared))
            && finalizer.owner.is_program()
            && finalizer.ops().count() > 1
        {
            self.note_effect(Effect::Unknown(Reason::Finalizer(class)));
            self.escape([object]);
            self.meet_unknown_code();
        }
    }

    pub(super) fn model_of_system(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        match method.name {
            "arraycopy" => self.copy_elements(arguments),
            "identityHashCode" => Some(Ok(self.unknown(Reason::IdentityHash))),
            "getProperty" | "getenv" => {
                let key = arguments.first().and_then(|&key| self.string(key)).unwrap_or_default();
                let has_default = self.follows_hotspot() || NEUTRAL_PROPERTIES.contains(&&*key);
                if method.name == "getProperty" && self.is_in_jdk_initializer() && has_default {
                    return Some(Ok(arguments.get(1).copied().unwrap_or(Value::Null)));
                }
                if key.is_empty() { self.fallible(method) } else { self.harmless(method) }
            }
            "nanoTime" | "currentTimeMillis" | "lineSeparator" | "gc" => self.harmless(method),
            "exit" => {
                self.unknown(Reason::Call(method));
                self.exited.push(std::mem::take(&mut self.state));
                Some(Err(Stop::Ended))
            }
            name => {
                self.unfollowed.has_redirected_console |= matches!(name, "setOut" | "setErr");
                None
            }
        }
    }

    fn copy_elements(&mut self, arguments: &[Value]) -> Modelled {
        let &[source, Value::Int(from), target, Value::Int(to), Value::Int(count)] = arguments
        else {
            return None;
        };
        let (origin, destination) = (self.object(source)?, self.object(target)?);
        let fits = |start: i32, array: &Object| {
            start >= 0 && count >= 0 && start as usize + count as usize <= array.slots.len()
        };
        let (given, wanted) = (origin.class.component?, destination.class.component?);
        let holds_primitives = |array: &Object| is_primitive(&array.class.name[1..]);
        if given != wanted && (holds_primitives(origin) || holds_primitives(destination)) {
            return Some(Err(self.throw("ArrayStoreException")));
        } else if !fits(from, origin) || !fits(to, destination) {
            return Some(Err(self.throw("ArrayIndexOutOfBoundsException")));
        }
        let values: Vec<Value> =
            (from..from + count).map(|at| self.read(source, at as usize, false)).collect();
        let is_storable =
            |&value| value == Value::Null || self.is_instance(value, wanted) == Some(true);
        if given.is_subtype_of(wanted) != Some(true) && !values.iter().all(is_storable) {
            return None;
        }
        self.steps += count as u64 / 4;
        (to as usize..).zip(values).for_each(|(slot, value)| self.write(target, slot, value));
        Some(Ok(Value::Unset))
    }

    pub(super) fn model_of_throwable(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        match (method.name, arguments) {
            ("fillInStackTrace", &[this, ..]) => {
                self.poke(this, "backtrace", Value::unknown(&Reason::StackTrace));
                Some(Ok(this))
            }
            ("getStackTrace", _) => self.harmless(method),
            // It calls `toString` and `getCause` of each exception in the chain.
            ("printStackTrace", &[this]) => {
                let is_programs =
                    |&each: &Value| self.class_of(each).is_some_and(JvmClass::is_program);
                if self.objects_behind(&[this]).iter().any(is_programs) {
                    return Some(Ok(self.give_up(method, arguments, &Reason::Unsupported)));
                }
                self.harmless(method)
            }
            _ => None,
        }
    }

    /// Puts each exception from `first` on that `wraps` accepts into a wrapper, as its cause.
    pub(super) fn wrap_exceptions(
        &mut self,
        first: usize,
        wrapper: &str,
        wraps: impl Fn(&Self, Value) -> Option<bool>,
    ) {
        let current = std::mem::take(&mut self.state);
        for (exception, state) in self.thrown.split_off(first) {
            self.state = state;
            let thrown = match wraps(self, exception) {
                Some(true) => self.new_wrapper(wrapper, exception),
                Some(false) => exception,
                None => Value::unknown(Value::first_reason(&[exception])),
            };
            self.throw_value(thrown);
        }
        self.state = current;
    }

    pub(super) fn new_wrapper(&mut self, class: &str, cause: Value) -> Value {
        let class = self.program.class(class);
        let slots = vec![Value::UNSUPPORTED; class.members().layout.len()];
        let wrapper = self.allocate(class, slots, Kind::Plain);
        // `InvocationTargetException` is older than `getCause`, and has a field of its own.
        let field = if class.find_field("target").is_some() { "target" } else { "cause" };
        self.poke(wrapper, field, cause);
        wrapper
    }

    pub(super) fn run_privileged(&mut self, method: &Method, arguments: &[Value]) -> Modelled {
        let action = method.parameters.first().filter(|_| method.name == "doPrivileged")?;
        let (action, first_thrown) = (self.program.class_of_descriptor(action), self.thrown.len());
        let run = (action.name, "run", "()Ljava/lang/Object;");
        let result = self.call_library(run, arguments.get(..1)?);
        if action.name.ends_with("ExceptionAction") {
            let wrapper = "java/security/PrivilegedActionException";
            self.wrap_exceptions(first_thrown, wrapper, |this, exception| {
                let is_a = |class| this.is_instance(exception, this.program.class(class));
                Some(is_a("java/lang/Exception")? && !is_a("java/lang/RuntimeException")?)
            });
        }
        Some(result)
    }

    /// It follows only the first `get`, which calls `initialValue`. The field that would hold a
    /// hash code is 0 until then.
    pub(super) fn model_of_thread_local(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        const MARK: &str = "threadLocalHashCode";
        let &first = arguments.first()?;
        let is_new = self.object(first).is_some_and(|local| !local.has_escaped)
            && matches!(first, Value::Object(ObjectId::Own(_)))
            && self.peek(first, MARK) == Some(Value::Int(0));
        match method.name {
            "<init>" => self.harmless(method),
            "withInitial" if first != Value::Null => {
                let supplied = self.program.probe("java/lang/ThreadLocal$SuppliedThreadLocal");
                supplied.find_field("supplier")?;
                let local = self.blank(supplied, Kind::Plain);
                self.poke(local, "supplier", first);
                self.note_effect(Effect::Unknown(Reason::Call(method)));
                Some(Ok(local))
            }
            "get" if is_new => {
                self.poke(first, MARK, Value::Int(1));
                let initial = match self.peek(first, "supplier") {
                    Some(supplier) => (("java/util/function/Supplier", "get"), supplier),
                    None => ((method.owner.name, "initialValue"), first),
                };
                let ((class, name), receiver) = initial;
                let value = self.call_library((class, name, "()Ljava/lang/Object;"), &[receiver]);
                // A later `get` hands it out as unknown.
                Some(value.inspect(|&value| self.escape([value])))
            }
            _ => None,
        }
    }

    pub(super) fn model_of_utility(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        match (method.name, arguments) {
            ("getDefault" | "initDefault", _) => self.harmless(method),
            ("requireNonNull", &[value @ Value::Unknown(reason, _), ..]) => {
                self.may_throw(reason);
                Some(Ok(value))
            }
            // Its own code keeps the open arrays in a set, by their identity hashes.
            ("deepToString", &[array @ Value::Object(_)]) => {
                let units = self.deep_units(array, ANY_OBJECT, &mut Vec::new());
                Some(units.map(|units| match units {
                    Some(units) => self.new_reusable_string(&units),
                    None => self.give_up(method, arguments, &Reason::Unsupported),
                }))
            }
            _ => None,
        }
    }
}
