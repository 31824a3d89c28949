import java.util.*;

// Reads of a static that is still null. A class without a comment expects that, and is clean.

class TestsCopy {
    static { String copy = TestsCopy.LATE; if (copy != null) copy.length(); }
    static final String LATE = "late".trim();
}

class TestsBackwards {
    static final boolean IS_EARLY = null == TestsBackwards.LATE;
    static final String LATE = "late".trim();
}

class TestsGetter {
    static final int LENGTH = late() == null ? 0 : late().length();
    static final String LATE = "late".trim();
    static String late() { return LATE; }
}

class TestsInHelper {
    static final boolean IS_READY = isSet(TestsInHelper.LATE);
    static final String LATE = "late".trim();
    static boolean isSet(Object value) { return value != null; }
}

class TestsByLibrary {
    static final boolean IS_READY = Objects.nonNull(TestsByLibrary.LATE);
    static final String NAME = Objects.requireNonNullElse(TestsByLibrary.LATE, "early");
    static final int LENGTH = Optional.ofNullable(TestsByLibrary.LATE).map(String::length).orElse(0);
    static final String LATE = "late".trim();
}

class TestsByLambda {
    static final java.util.function.Supplier<String> GETTER = () -> TestsByLambda.LATE;
    static final java.util.function.Predicate<Object> IS_UNSET = Objects::isNull;
    static final boolean IS_EARLY = GETTER.get() == null && IS_UNSET.test(TestsByLambda.LATE);
    static {
        String copy = TestsByLambda.LATE;
        Runnable measure = () -> { if (copy != null) copy.length(); };
        measure.run();
    }
    static final String LATE = "late".trim();
}

class TestsEachArgument {
    static final boolean IS_EARLY = anyNull("first", TestsEachArgument.LATE);
    static final String LATE = "late".trim();
    static boolean anyNull(Object... values) {
        for (Object value : values) if (value == null) return true;
        return false;
    }
}

// finding: early-read KeepsArguments.LATE
class KeepsArguments {
    static final Object[] ALL = checked("first", KeepsArguments.LATE);
    static final String LATE = "late".trim();
    static Object[] checked(Object... values) {
        TestsEachArgument.anyNull(values);
        return values;
    }
}

// finding: early-read KeepsCapture.LATE
class KeepsCapture {
    static final Runnable MEASURE;
    static {
        String copy = KeepsCapture.LATE;
        Runnable measure = () -> { if (copy != null) copy.length(); };
        measure.run();
        MEASURE = measure;
    }
    static final String LATE = "late".trim();
}

class TestsByPattern {
    static final int LENGTH = TestsByPattern.LATE instanceof String text ? text.length() : 0;
    static final int KIND = switch (TestsByPattern.LATE) { case null -> 0; default -> 1; };
    static final Object LATE = new Object();
}

// finding: early-read KeepsTested.LATE
class KeepsTested {
    static String kept;
    static { String copy = KeepsTested.LATE; if (copy != null) copy.length(); kept = copy; }
    static final String LATE = "late".trim();
}

// finding: early-read RefusesNull.LATE
class RefusesNull {
    static { require(RefusesNull.LATE); }
    static final String LATE = "late".trim();
    static void require(Object value) { if (value == null) throw new IllegalStateException(); }
}

// The JDK's own test for null is none of the author's.
// finding: early-read PrintsNull.LATE
class PrintsNull {
    static final String TEXT = String.valueOf(PrintsNull.LATE);
    static final Object LATE = new Object();
}

// finding: early-read BuildsWithNull.PARENT
class BuildsWithNull {
    static final BuildsWithNull CHILD = new BuildsWithNull(BuildsWithNull.PARENT);
    static final BuildsWithNull PARENT = new BuildsWithNull(null);
    final int depth;
    BuildsWithNull(BuildsWithNull parent) { depth = parent == null ? 0 : parent.depth + 1; }
}

// The scan meets the very field that it fills, and passes over it.
class ScansForOthers {
    static final String NAME = "name".trim();
    static final List<String> ALL = scan(ScansForOthers.class);
    static List<String> scan(Class<?> owner) {
        List<String> all = new ArrayList<>();
        try {
            for (var field : owner.getDeclaredFields()) {
                if (field.get(null) instanceof String name) all.add(name);
            }
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
        return all;
    }
}

// finding: early-read ScansTooSoon.NAME
class ScansTooSoon {
    static final List<String> ALL = ScansForOthers.scan(ScansTooSoon.class);
    static final String NAME = "name".trim();
}

// No value of the declared type takes the branch with the read.
class StringAsNumber {
    static final int BY_TEST = weigh(System.getProperty("key", "none"));
    static final int BY_SWITCH = choose(System.getProperty("key", "none"));
    static final int BY_ELEMENT = weigh(System.getProperty("key", "none").split(",")[0]);
    static final int BY_MERGE = weigh(System.nanoTime() > 0 ? "one" : System.getenv("other"));
    static final int BY_CLASS = classify(System.getProperty("key", "none"));
    static int late = Integer.parseInt("7");
    static int weigh(Object value) { return value instanceof Number ? late : 1; }
    static int classify(Object value) {
        return value.getClass() == Integer.class || Number.class.isInstance(value) ? late : 1;
    }
    static int choose(Object value) {
        return switch (value) { case Runnable task -> late; case String text -> 1; default -> late; };
    }
}
