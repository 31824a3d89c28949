//! A precomputed result must hold on every JDK, and the simulation has read only one.

use crate::initialization::program::Method;
use crate::initialization::simulator::Log;
use crate::symbols::Flags;

/// The JDK's code whose results its specification leaves open, or that follow Unicode. Each is the
/// start of a class's name and of a method's.
const DIFFERS_BETWEEN_JDKS: &[(&str, &str)] = &[
    // Unicode's tables.
    ("java/lang/Character$", "of"),
    ("java/lang/Character$Unicode", ""),
    ("java/lang/Character", "isEmoji"),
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

/// Why another JVM might compute another result.
pub(super) fn obstacle(log: &Log) -> Option<String> {
    if let Some(error) = log.executed.iter().filter_map(|method| caught_error(method)).min() {
        return Some(format!("it catches {}, which depends on the JVM", error.replace('/', ".")));
    }
    let unstable = log.library_calls.iter().filter(|method| differs_between_jdks(method));
    let first = unstable.map(|method| method.to_string()).min()?;
    Some(format!("it relies on {first}, which may differ on another JDK"))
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
