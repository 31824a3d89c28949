import java.lang.invoke.*;
import java.lang.reflect.*;
import java.security.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

// Early reads and lost writes that lie behind the JDK's code. A class without a comment is clean.

// finding: early-read Sorts.sign
class Sorts {
    static final List<Integer> ORDER = new ArrayList<>(List.of(3, 1, 2));
    static { ORDER.sort((a, b) -> Sorts.sign * (a - b)); }
    static int sign = -1;
}

// finding: early-read Computes.suffix
class Computes {
    static final Map<String, String> NAMES = new ConcurrentHashMap<>();
    static final String FIRST = NAMES.computeIfAbsent("a", Computes::decorate);
    static String suffix = "!";
    static String decorate(String name) { return name + suffix; }
}

// finding: early-read Hashes.seed
class Hashes {
    static final Set<Hashes> ALL = new HashSet<>(Arrays.asList(new Hashes()));
    static int seed = 17;
    @Override public int hashCode() { return seed; }
}

// finding: early-read Formats.unit
class Formats {
    static final String SAMPLE = String.format("%s", new Formats());
    static String unit = "kg";
    @Override public String toString() { return "1" + unit; }
}

// finding: early-read Collects.prefix
class Collects {
    static final Map<Integer, String> NAMES =
            Stream.of(1, 2).collect(Collectors.toMap(n -> n, n -> Collects.prefix + n));
    static String prefix = "n";
}

// finding: early-read Joins.scale
class Joins {
    static final String TEXT = IntStream.rangeClosed(1, 3).mapToObj(Joins::scaled)
            .sorted().collect(Collectors.joining(","));
    static int scale = 10;
    static String scaled(int n) { return "" + n * scale; }
}

// finding: early-read FallsBack.home
class FallsBack {
    static final String PATH =
            Optional.ofNullable(System.getProperty("no.such")).orElseGet(() -> FallsBack.home);
    static String home = "/";
}

// finding: early-read PerThread.size
class PerThread {
    static final ThreadLocal<int[]> BUFFER = ThreadLocal.withInitial(() -> new int[PerThread.size]);
    static final int LENGTH = BUFFER.get().length;
    static int size = 8;
}

class PerThreadLater {
    static final ThreadLocal<int[]> BUFFER =
            ThreadLocal.withInitial(() -> new int[PerThreadLater.size]);
    static int size = 8;
    static final int LENGTH = BUFFER.get().length;
}

// finding: early-read Privileged.key
@SuppressWarnings("removal")
class Privileged {
    static final String VALUE =
            AccessController.doPrivileged((PrivilegedAction<String>) () -> "" + Privileged.key);
    static String key = "k";
}

// finding: early-read Updates.step
class Updates {
    static final AtomicInteger COUNT = new AtomicInteger();
    static { COUNT.updateAndGet(n -> n + Updates.step); }
    static int step = 2;
}

// finding: lost-write Loads.driver
class Loads {
    static {
        try {
            Class.forName("Loads$1Driver");
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
    static String driver = "none";
    static void declare() {
        class Driver { static { driver = "fast"; } }
    }
}

// finding: early-read Ensures.level
class Ensures {
    private static class Plugin { static int seen = level; }
    static {
        try {
            MethodHandles.lookup().ensureInitialized(Plugin.class);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
    static int level = 3;
}

class OnlyLoads {
    private static class Plugin { static int seen = level; }
    static {
        try {
            Class.forName("OnlyLoads$Plugin", false, OnlyLoads.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
    static int level = 3;
}

class NeverConsumed {
    static final Stream<Integer> LAZY = Stream.of(1).map(n -> n + NeverConsumed.late);
    static final Comparator<String> ORDER = Comparator.comparing(s -> NeverConsumed.late);
    static final int PRESENT = Optional.of(1).orElseGet(() -> NeverConsumed.late);
    static { new ArrayList<String>().forEach(s -> System.out.println(NeverConsumed.late)); }
    static int late = 1;
}

class OtherOverride {
    private interface Source { int get(); }
    private record Fixed() implements Source { public int get() { return 1; } }
    private record Late() implements Source { public int get() { return late; } }
    private static final Source[] SOURCES = {new Fixed(), new Late()};
    static int first = SOURCES[0].get();
    static int late = 2;
    static int second = SOURCES[1].get();
}

class Guarded {
    static boolean ready = false;
    static int first = read();
    static int late = 2;
    static { ready = true; }
    static int read() { return ready ? late : -1; }
}

// finding: early-read AfterUnknown.late
class AfterUnknown {
    static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("a");
    static int first = System.nanoTime() != 0 ? twice() : 0;
    static int late = 2;
    static int twice() { LOG.fine("twice"); return 2 * late; }
}

// finding: lost-write Counts.made
enum Counts {
    ONE, TWO;
    static int made = 0;
    Counts() { count(); }
    static void count() { made++; }
}

class Resets {
    static int first = 1;
    static { reset(); }
    static int kept;
    static void reset() { first = 0; kept = 5; }
}

// finding: early-read ScansMethods.factor
class ScansMethods {
    static int sum;
    static {
        for (Method method : ScansMethods.class.getDeclaredMethods()) {
            try {
                if (method.getName().startsWith("rule")) sum += (int) method.invoke(null);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
    }
    static int factor = 2, other = 3;
    static int ruleOne() { return factor; }
    static int helper() { return other; }
}

// finding: early-read Invokes.offset
class Invokes {
    static final int FIRST;
    static {
        try {
            MethodType type = MethodType.methodType(int.class, int.class);
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            lookup.findStatic(Invokes.class, "unused", type);
            FIRST = (int) lookup.findVirtual(Invokes.class, "shift", type).bindTo(new Invokes()).invokeExact(1);
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }
    static int offset = 5, other = 6;
    int shift(int n) { return n + offset; }
    static int unused(int n) { return other; }
}

// HotSpot makes one object of a lambda that captures nothing, so the listener is gone.
class Unregisters {
    static final List<Runnable> LISTENERS = new ArrayList<>();
    static Runnable listener() { return () -> System.out.println(late); }
    static {
        LISTENERS.add(listener());
        LISTENERS.remove(listener());
        LISTENERS.forEach(Runnable::run);
    }
    static int late = 1;
}
