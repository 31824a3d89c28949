package bridge.model;

/** Where the javac of this JVM's JDK differs from that of others. */
public final class Jdk {
    public static final int VERSION = Runtime.version().feature();

    private Jdk() {
    }
}
