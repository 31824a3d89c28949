package bridge.model;

/** Where the javac of this JVM's JDK differs from that of others. */
public final class Jdk {
    public static final int VERSION = Runtime.version().feature();
    /** {@code java.lang.@A String}, and not {@code @A java.lang.String}. */
    public static final boolean ANNOTATES_SIMPLE_NAMES = VERSION >= 20;
    /** In a constant, both kinds of quote get a backslash. */
    public static final boolean ESCAPES_ALL_QUOTES = VERSION < 23;

    private Jdk() {
    }
}
