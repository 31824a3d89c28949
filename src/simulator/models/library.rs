//! Which of the JDK's code is interpreted.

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
    "java/lang/reflect/InvocationTargetException",
    "java/lang/reflect/Modifier",
    "java/nio/charset/Charset",
    "java/nio/charset/StandardCharsets",
    "java/util/concurrent/ConcurrentHashMap",
    "java/util/concurrent/CopyOnWriteArrayList",
    "java/util/concurrent/CopyOnWriteArraySet",
    "java/util/concurrent/TimeUnit",
    "jdk/internal/access/SharedSecrets",
    "jdk/internal/invoke/MhUtil",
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

pub(super) const LANG_ACCESS: &str = "jdk/internal/access/JavaLangAccess";

pub fn is_simulated(class: &JvmClass) -> bool {
    *class.is_simulated.get_or_init(|| {
        let outermost = class.name.split('$').next().unwrap_or(class.name);
        let package = program::package_of(outermost);
        let implements_secrets = class.interfaces.iter().any(|each| each.name == LANG_ACCESS);
        implements_secrets
            || SIMULATED_CLASSES.contains(&outermost)
            || SIMULATED_PACKAGES.contains(&package) && !OPAQUE_CLASSES.contains(&outermost)
    })
}
