//! A precomputed result must hold on every JDK, and the simulation has read only one.

use crate::model::symbols::Flags;
use crate::simulator::Log;
use crate::simulator::program::{Method, Op, Program};
use rustc_hash::FxHashSet;

/// The JDK's code whose results its specification leaves open, or that follow Unicode. Each is the
/// start of a class's name and of a method's.
const DIFFERS_BETWEEN_JDKS: &[(&str, &str)] = &[
    // Unicode's tables.
    ("java/lang/Character$", "of"),
    ("java/lang/Character$Unicode", ""),
    ("java/lang/Character", "isEmoji"),
    ("java/lang/Character", "isUnicodeIdentifier"),
    ("java/lang/CharacterData0", ""),
    ("java/lang/CharacterDataUndefined", ""),
    ("java/util/regex/", ""),
    // Texts.
    ("java/", "getMessage"),
    ("java/lang/Class", "getSimpleName"),
    ("java/lang/Double", "toString"),
    ("java/lang/Float", "toString"),
    ("java/lang/runtime/ObjectMethods", ""),
    ("java/time/", ""),
    ("java/util/Locale", "to"),
    ("java/util/Optional", "toString"),
    ("jdk/internal/math/DoubleToDecimal", ""),
    ("jdk/internal/math/FloatToDecimal", ""),
    // Which of its subclasses is thrown.
    ("java/lang/IndexOutOfBoundsException", "<init>"),
    // Roundings.
    ("java/lang/Math", "toDegrees"),
    ("java/lang/Math", "toRadians"),
    ("java/math/BigDecimal", "doubleValue"),
    ("java/math/BigDecimal", "floatValue"),
    ("java/math/BigDecimal", "sqrt"),
    ("java/util/DoubleSummaryStatistics", ""),
    ("java/util/stream/Collectors", "sumWithCompensation"),
    // Hash codes and random numbers whose algorithm is not given.
    ("java/math/", "hashCode"),
    ("java/nio/charset/Charset", "hashCode"),
    ("java/util/Locale", "hashCode"),
    ("java/util/Random$", ""),
    ("java/util/SplittableRandom", ""),
    ("java/util/UUID", "hashCode"),
    ("java/util/random/RandomGenerator", "next"),
    ("jdk/internal/util/random/", ""),
    // Which of several equal elements is found.
    ("java/util/Arrays", "binarySearch"),
    ("java/util/Collections", "binarySearch"),
    // The order of iteration.
    ("java/util/HashMap", "forEach"),
    ("java/util/HashMap", "keysToArray"),
    ("java/util/HashMap", "replaceAll"),
    ("java/util/HashMap", "valuesToArray"),
    ("java/util/HashMap$HashIterator", ""),
    ("java/util/HashMap$HashMapSpliterator", ""),
    ("java/util/Hashtable", ""),
    ("java/util/PriorityQueue", "forEach"),
    ("java/util/PriorityQueue", "toArray"),
    ("java/util/PriorityQueue$", ""),
    ("java/util/concurrent/ConcurrentHashMap$Traverser", ""),
    // Capacities, and how much of a stream is evaluated.
    ("java/util/BitSet", "size"),
    ("java/util/", "trySplit"),
    ("java/util/stream/", "count"),
    ("java/util/stream/", "findAny"),
    ("java/util/stream/", "peek"),
];

/// A handler for one of these asks what the JVM has: classes, members, memory or stack.
const ERRORS_OF_THE_JVM: [&str; 9] = [
    "java/lang/Error",
    "java/lang/IncompatibleClassChangeError",
    "java/lang/LinkageError",
    "java/lang/NoClassDefFoundError",
    "java/lang/NoSuchFieldError",
    "java/lang/NoSuchMethodError",
    "java/lang/OutOfMemoryError",
    "java/lang/StackOverflowError",
    "java/lang/VirtualMachineError",
];

/// The JDK's collections call these as often as they like.
const COMPARISONS: [&str; 4] = ["compare", "compareTo", "equals", "hashCode"];
/// How the names of the JDK's methods that count or record something begin.
const MUTATORS: [&str; 7] = ["add", "decrement", "getAnd", "increment", "put", "remove", "set"];

/// Why another JVM might compute another result.
pub(super) fn obstacle(program: &Program, log: &Log) -> Option<String> {
    if let Some(error) = log.executed.iter().filter_map(|method| caught_error(method)).min() {
        return Some(format!("it catches {}, which depends on the JVM", error.replace('/', ".")));
    }
    let comparisons = log.executed.iter().flat_map(|method| comparisons_in(program, method));
    let impure = comparisons.filter(|method| has_effect(program, method, log));
    if let Some(first) = impure.map(Method::to_string).min() {
        return Some(format!("{first} has an effect, and JDKs differ in how often they call it"));
    }
    let unstable = log.library_calls.iter().filter(|method| differs_between_jdks(method));
    let first = unstable.map(|method| method.to_string()).min()?;
    Some(format!("it relies on {first}, which may differ on another JDK"))
}

/// The method itself if it is a comparison, and the bodies of the comparators that it creates.
fn comparisons_in(program: &Program, method: &'static Method) -> Vec<&'static Method> {
    let lambdas = method.ops().filter_map(|(_, op)| {
        let &Op::InvokeDynamic(index) = op else { return None };
        let site = program.call_site_at(method.owner, index)?;
        Some(site.implementation(program).filter(|_| site.name == "compare")?.1)
    });
    lambdas.chain(COMPARISONS.contains(&method.name).then_some(method)).collect()
}

/// Whether a method ran, and it or one that it calls stores anything outside a constructor.
fn has_effect(program: &Program, method: &'static Method, log: &Log) -> bool {
    let (mut seen, mut pending) = (FxHashSet::default(), vec![method]);
    while let Some(method) = pending.pop() {
        if !method.owner.is_program() && MUTATORS.iter().any(|verb| method.name.starts_with(verb)) {
            return true;
        } else if !log.executed.contains(method) || !seen.insert(method) {
            continue;
        }
        for (_, op) in method.ops() {
            match *op {
                Op::PutField(_) if method.name == "<init>" => {}
                // It is taken to fill the array for a call such as `Objects.hash`.
                Op::ArrayStore(_) if method.ops().any(|(_, op)| matches!(op, Op::NewArray(_))) => {}
                Op::PutStatic(_) | Op::PutField(_) | Op::ArrayStore(_) => return true,
                Op::Invoke(_, index) => pending.extend(program.method_at(method.owner, index)),
                _ => {}
            }
        }
    }
    false
}

fn caught_error(method: &Method) -> Option<&'static str> {
    // The table for a switch on an enum is the compiler's own.
    let file =
        method.owner.file.as_ref().filter(|_| !method.owner.flags.contains(Flags::SYNTHETIC))?;
    let handlers = method.code()?.handlers.iter();
    let mut caught = handlers.filter_map(|handler| file.name_at(handler.class).ok());
    caught.find(|name| ERRORS_OF_THE_JVM.contains(name))
}

fn differs_between_jdks(method: &Method) -> bool {
    let mut listed = DIFFERS_BETWEEN_JDKS.iter();
    listed
        .any(|(class, name)| method.owner.name.starts_with(class) && method.name.starts_with(name))
}
