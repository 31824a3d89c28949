//! Which of the JDK's code is interpreted, and what its native methods do.

use super::dynamic::ANY_OBJECT;
use super::*;

/// Packages whose code only computes, given the models below.
const SIMULATED_PACKAGES: &[&str] = &[
    "java/lang",
    "java/math",
    "java/time",
    "java/time/temporal",
    "java/util",
    "java/util/concurrent/atomic",
    "java/util/concurrent/locks",
    "java/util/function",
    "java/util/random",
    "java/util/regex",
    "java/util/stream",
    "jdk/internal/math",
    "jdk/internal/util",
    "sun/nio/cs",
    "sun/util/locale",
];

const SIMULATED_CLASSES: &[&str] = &[
    "java/io/ByteArrayOutputStream",
    "java/io/IOException",
    "java/io/OutputStream",
    "java/io/UncheckedIOException",
    "java/nio/charset/Charset",
    "java/nio/charset/StandardCharsets",
    "java/util/concurrent/ConcurrentHashMap",
    "java/util/concurrent/CopyOnWriteArrayList",
    "java/util/concurrent/CopyOnWriteArraySet",
    "java/util/concurrent/TimeUnit",
    "jdk/internal/access/SharedSecrets",
    "jdk/internal/misc/Unsafe",
    "jdk/internal/misc/UnsafeConstants",
];

/// Classes of those packages whose state the JVM or the environment sets up.
const OPAQUE_CLASSES: &[&str] = &[
    "java/lang/Class",
    "java/lang/ClassLoader",
    "java/lang/ClassValue",
    "java/lang/Module",
    "java/lang/ProcessBuilder",
    "java/lang/Runtime",
    "java/lang/StackWalker",
    "java/lang/System",
    "java/lang/Thread",
    "java/lang/ThreadGroup",
    "java/lang/ThreadLocal",
    "java/time/Clock",
    "java/util/Calendar",
    "java/util/Formatter",
    "java/util/ResourceBundle",
    "java/util/Scanner",
    "java/util/ServiceLoader",
    "java/util/TimeZone",
    "java/util/Timer",
    "jdk/internal/util/StaticProperty",
];

const SHARED_SECRETS: &str = "jdk/internal/access/SharedSecrets";
const LANG_ACCESS: &str = "jdk/internal/access/JavaLangAccess";

pub(crate) fn is_simulated(class: &Class) -> bool {
    *class.is_simulated.get_or_init(|| {
        let outermost = class.name.split('$').next().unwrap_or(class.name);
        let package = outermost.rsplit_once('/').map_or("", |parts| parts.0);
        let implements_secrets = class.interfaces.iter().any(|each| each.name == LANG_ACCESS);
        implements_secrets
            || SIMULATED_CLASSES.contains(&outermost)
            || SIMULATED_PACKAGES.contains(&package) && !OPAQUE_CLASSES.contains(&outermost)
    })
}

impl Simulator<'_> {
    /// The result of a method of the JDK that is not interpreted; `None` if it has no model.
    pub(crate) fn model(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        match method.owner.name {
            "java/lang/Object" => self.model_of_object(method, arguments),
            "java/lang/System" => self.model_of_system(method, arguments),
            "java/io/PrintStream" | "java/lang/IO" => self.print(method, arguments),
            "jdk/internal/misc/Unsafe" => self.model_of_unsafe(method, arguments).map(Ok),
            "java/security/AccessController" => self.run_privileged(method, arguments),
            "java/lang/ThreadLocal" => self.model_of_thread_local(method, arguments),
            "java/lang/Math" | "java/lang/StrictMath" => {
                self.model_of_math(method, arguments).map(Ok)
            }
            _ => self
                .model_of_values(method, arguments)
                .or_else(|| self.model_of_reflection(method, arguments))
                .or_else(|| self.model_of_threads(method, arguments)),
        }
    }

    /// The result of a method that returns normally, calls nothing back and keeps no argument.
    pub(crate) fn harmless(&mut self, method: &'static Method) -> Option<Step<Value>> {
        Some(Ok(self.unknown(Reason::Call(method))))
    }

    fn model_of_object(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        let &this = arguments.first()?;
        Some(Ok(match method.name {
            "<init>" => Value::Unset,
            "hashCode" | "toString" => self.unknown(Reason::IdentityHash),
            "notify" | "notifyAll" => return self.harmless(method),
            "getClass" if self.kind_of(this) == Some(Kind::Plain) => {
                self.mirror(self.class_of(this)?)
            }
            "getClass" => return self.harmless(method),
            "clone" => match self.is_instance(this, self.program.class("java/lang/Cloneable"))? {
                true => return Some(self.duplicate_object(this)),
                false => return Some(Err(self.throw("CloneNotSupportedException"))),
            },
            _ => return None,
        }))
    }

    fn model_of_system(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        match method.name {
            "arraycopy" => self.copy_elements(arguments),
            "identityHashCode" => Some(Ok(self.unknown(Reason::IdentityHash))),
            // The JDK's own switches are taken to have their defaults.
            "getProperty" if self.is_in_jdk_initializer() => {
                Some(Ok(arguments.get(1).copied().unwrap_or(Value::Null)))
            }
            "nanoTime" | "currentTimeMillis" | "getProperty" | "getenv" | "lineSeparator"
            | "gc" => self.harmless(method),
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

    fn run_privileged(&mut self, method: &Method, arguments: &[Value]) -> Option<Step<Value>> {
        let action = method.parameters.first().filter(|_| method.name == "doPrivileged")?;
        let (action, first_thrown) = (self.program.class_of_descriptor(action), self.thrown.len());
        let run = (action.name, "run", "()Ljava/lang/Object;");
        let result = self.call_library(run, arguments.get(..1)?);
        if action.name.ends_with("ExceptionAction") {
            self.forget_exceptions(first_thrown);
        }
        Some(result)
    }

    /// It follows only the first `get`, which calls `initialValue`. The field that would hold a
    /// hash code is 0 until then.
    fn model_of_thread_local(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        const MARK: &str = "threadLocalHashCode";
        let &first = arguments.first()?;
        let is_new = self.object(first).is_some_and(|local| !local.has_escaped)
            && matches!(first, Value::Object(ObjectId::Own(_)))
            && self.peek(first, MARK) == Some(Value::Int(0));
        match method.name {
            "<init>" => self.harmless(method),
            "withInitial" => {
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

    fn copy_elements(&mut self, arguments: &[Value]) -> Option<Step<Value>> {
        let &[source, Value::Int(from), target, Value::Int(to), Value::Int(count)] = arguments
        else {
            return None;
        };
        let (origin, destination) = (self.object(source)?, self.object(target)?);
        let fits = |start: i32, array: &Object| {
            start >= 0 && count >= 0 && start as usize + count as usize <= array.slots.len()
        };
        let (given, wanted) = (origin.class.component?, destination.class.component?);
        if !fits(from, origin) || !fits(to, destination) {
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

    /// Printing calls `toString`, and changes nothing that the program can see.
    fn print(&mut self, method: &'static Method, arguments: &[Value]) -> Option<Step<Value>> {
        let is_console = match method.flags.is_static() {
            true => !self.unfollowed.has_redirected_console,
            false => self.kind_of(*arguments.first()?) == Some(Kind::Console),
        };
        let printed = match (method.name, method.parameters.as_slice()) {
            _ if !is_console => return None,
            ("print" | "println", [ANY_OBJECT]) => vec![*arguments.last()?],
            ("print" | "println" | "flush" | "write", _) => Vec::new(),
            ("printf" | "format", _) => self.elements(*arguments.last()?)?.to_vec(),
            _ => return None,
        };
        self.convert_each(&printed, method)
    }

    fn convert_each(&mut self, values: &[Value], method: &'static Method) -> Option<Step<Value>> {
        let mut values = values.iter();
        let converted =
            values.try_for_each(|&value| self.convert_to_units(value, ANY_OBJECT).map(drop));
        Some(converted.map(|()| self.unknown(Reason::Call(method))))
    }

    /// The JVM may compute these in ways that differ in the last bit, unless the result is exact.
    fn model_of_math(&mut self, method: &'static Method, arguments: &[Value]) -> Option<Value> {
        const INEXACT: [&str; 9] =
            ["sin", "cos", "tan", "log", "log10", "exp", "pow", "tanh", "cbrt"];
        let operand = |index: usize| match arguments.get(index) {
            Some(&Value::Double(bits)) => Some(f64::from_bits(bits)),
            _ => None,
        };
        let exact_power = || {
            let (base, exponent) = operand(0).zip(operand(1))?;
            let is_whole =
                base.fract() == 0.0 && base != 0.0 && exponent.fract() == 0.0 && exponent >= 0.0;
            let power = (base as i64).checked_pow(exponent as u32).filter(|_| is_whole)?;
            (power.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS).then_some(power as f64)
        };
        // `java.math` only estimates sizes with them.
        let caller = self.stack.last().map_or("", |each| each.site.method.owner.name);
        let may_differ = method.owner.name == "java/lang/Math" && !caller.starts_with("java/math/");
        match method.name {
            "sqrt" => Some(Value::Double(operand(0)?.sqrt().to_bits())),
            "pow" if exact_power().is_some() => Some(Value::Double(exact_power()?.to_bits())),
            name if name == "random" || INEXACT.contains(&name) && may_differ => {
                Some(self.unknown(Reason::Call(method)))
            }
            _ => None,
        }
    }

    /// An offset is a slot's number, so every array has base 0 and scale 1.
    fn model_of_unsafe(&mut self, method: &'static Method, arguments: &[Value]) -> Option<Value> {
        if !method.flags.contains(crate::symbols::Flags::NATIVE) {
            return None;
        }
        let (object, offset) = match (method.name, arguments) {
            ("registerNatives" | "fullFence" | "loadFence" | "storeFence", _) => {
                return Some(Value::Unset);
            }
            ("arrayBaseOffset0", _) => return Some(Value::default_of(method.result)),
            ("arrayIndexScale0", _) => return Some(Value::Int(1)),
            ("objectFieldOffset1", &[_, class, name]) => {
                let field = self.mirrored(class)?.find_field(&self.string(name)?)?;
                return Some(Value::Long(field.slot as i64));
            }
            (_, &[_, object, Value::Long(offset), ..]) => (object, offset as usize),
            _ => return None,
        };
        let class = self.class_of(object)?;
        let stored = match class.component {
            Some(_) => &class.name[1..],
            None => class.members().layout.get(offset)?.descriptor,
        };
        let accessed = method.parameters.get(2).unwrap_or(&method.result);
        if stored != *accessed && (stored.len() == 1 || accessed.len() == 1) {
            return None;
        }
        let current = Some(self.read(object, offset, false)).filter(|value| !value.is_unknown())?;
        match arguments[3..] {
            [] => Some(current),
            [value] => {
                self.write(object, offset, value);
                Some(Value::Unset)
            }
            [expected, value] if !expected.is_unknown() => {
                if current == expected {
                    self.write(object, offset, value);
                }
                Some(if method.result == "Z" { Value::truth(current == expected) } else { current })
            }
            _ => None,
        }
    }

    /// Natives, and methods that would use the JVM's internals to compute a plain value.
    fn model_of_values(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        let class = method.owner.name;
        let class = class.strip_prefix("java/lang/").unwrap_or(class);
        Some(Ok(match (class, method.name, arguments) {
            // Processors differ in the NaN that they compute.
            ("Float" | "Double", "floatToRawIntBits" | "doubleToRawLongBits", &[number])
                if number.is_nan() =>
            {
                return self.harmless(method);
            }
            ("Float", "floatToRawIntBits", &[Value::Float(bits)]) => Value::Int(bits as i32),
            ("Float", "intBitsToFloat", &[Value::Int(bits)]) => Value::Float(bits as u32),
            ("Double", "doubleToRawLongBits", &[Value::Double(bits)]) => Value::Long(bits as i64),
            ("Double", "longBitsToDouble", &[Value::Long(bits)]) => Value::Double(bits as u64),
            ("Float" | "Double", "toString", &[number @ (Value::Float(_) | Value::Double(_))]) => {
                let text = self.decimal_text(number)?;
                self.new_string(&Vec::from_iter(text.encode_utf16()))
            }
            (
                "AbstractStringBuilder",
                "append",
                &[this, number @ (Value::Float(_) | Value::Double(_))],
            ) => {
                let text = self.decimal_text(number)?;
                let text = self.intern_text(&text);
                let descriptor = "(Ljava/lang/String;)Ljava/lang/AbstractStringBuilder;";
                return Some(
                    self.call(method.owner.declared_method("append", descriptor)?, &[this, text]),
                );
            }
            ("String", "hashCode", &[this]) => {
                let add = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
                Value::Int(self.string_units(this)?.into_iter().fold(0, add))
            }
            ("String", "intern", &[this]) => {
                let interned = self.intern(self.string_units(this)?);
                self.identities.perhaps_interned.extend(this.object().filter(|_| interned != this));
                interned
            }
            ("String", "format" | "formatted", &[.., values]) => {
                let values = self.elements(values)?.to_vec();
                return self.convert_each(&values, method);
            }
            ("StringUTF16", "isBigEndian", _) => Value::truth(false),
            ("Throwable", "fillInStackTrace", &[this, ..]) => this,
            ("Throwable", "getStackTrace" | "printStackTrace", [_]) => {
                return self.harmless(method);
            }
            ("Enum", "hashCode", _) => self.unknown(Reason::IdentityHash),
            ("java/util/Locale", "getDefault" | "initDefault", _) => return self.harmless(method),
            ("java/util/Objects", "requireNonNull", &[value @ Value::Unknown(reason, _), ..]) => {
                self.may_throw(reason);
                value
            }
            // Its own code keeps the open arrays in a set, by their identity hashes.
            ("java/util/Arrays", "deepToString", &[array @ Value::Object(_)]) => {
                let units = self.deep_units(array, ANY_OBJECT, &mut Vec::new());
                return Some(
                    units.and_then(|units| Ok(self.new_string(&units.ok_or(UNSUPPORTED)?))),
                );
            }
            ("jdk/internal/util/ArraysSupport", "mismatch", _) => self.mismatch(arguments)?,
            ("jdk/internal/util/StaticProperty", "javaLocaleUseOldISOCodes", _) => {
                self.intern_text("")
            }
            ("jdk/internal/misc/VM", "getSavedProperty", _) => Value::Null,
            ("jdk/internal/misc/CDS", "getRandomSeedForDumping", _) => Value::Long(0),
            ("jdk/internal/misc/CDS", ..) => Value::default_of(method.result),
            (SHARED_SECRETS, "getJavaLangAccess", _) => {
                self.secrets("java/lang/System", LANG_ACCESS)?
            }
            (SHARED_SECRETS, "getJavaUtilCollectionAccess", _) => {
                let interface = "jdk/internal/access/JavaUtilCollectionAccess";
                self.secrets("java/util/ImmutableCollections", interface)?
            }
            _ => return None,
        }))
    }

    /// An instance of the anonymous class through which one package of the JDK serves the others.
    fn secrets(&mut self, host: &str, interface: &str) -> Option<Value> {
        let names = ["1", "2", "Access$1"].into_iter();
        let mut anonymous = names.map(|name| self.program.probe(&format!("{host}${name}")));
        let class =
            anonymous.find(|class| class.interfaces.iter().any(|each| each.name == interface))?;
        Some(self.blank(class, Kind::Plain))
    }

    fn mismatch(&mut self, arguments: &[Value]) -> Option<Value> {
        let (left, from, right, other_from, count) = match *arguments {
            [left, right, count] => (left, Value::Int(0), right, Value::Int(0), count),
            [left, from, right, other_from, count] => (left, from, right, other_from, count),
            _ => return None,
        };
        for offset in 0..count.int()? as usize {
            let first = self.read(left, from.int()? as usize + offset, false);
            match (first, self.read(right, other_from.int()? as usize + offset, false)) {
                (first, second)
                    if [first, second].iter().all(|v| v.number().is_some() && !v.is_nan()) => {}
                _ => return None,
            }
            if first != self.read(right, other_from.int()? as usize + offset, false) {
                return Some(Value::Int(offset as i32));
            }
        }
        Some(Value::Int(-1))
    }
}
