package clinit;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Writes each event at once, so that none is lost however the program ends. events.rs has the format. */
public final class Recorder {
    private static final StackWalker WALKER =
            StackWalker.getInstance(Set.of(Option.SHOW_HIDDEN_FRAMES, Option.RETAIN_CLASS_REFERENCE));
    private static final AtomicInteger THREADS = new AtomicInteger();
    private static final ThreadLocal<Clock> CLOCK = ThreadLocal.withInitial(Clock::new);
    private static OutputStream events;
    private static long origin;

    /** A thread's time, without what recording took. */
    private static final class Clock {
        private final int thread = THREADS.incrementAndGet();
        private long excluded;
    }

    private Recorder() {
    }

    static void start(String file) throws IOException {
        events = new FileOutputStream(file);
        // The first walk links what all need, which must not happen inside an initializer.
        walk();
        exclude(System.nanoTime());
        origin = System.nanoTime();
    }

    static void exclude(long since) {
        CLOCK.get().excluded += System.nanoTime() - since;
    }

    static void unwatched(String name, String cause) {
        write("unwatched", System.nanoTime(), field(name) + field(cause));
    }

    /** The first thing that an initializer does. */
    public static void begin() {
        long now = System.nanoTime();
        write("begin", now, field(Thread.currentThread().getName()) + walk());
        exclude(now);
    }

    /** For an initializer whose end cannot be watched. */
    public static void beginAndEnd() {
        begin();
        end();
    }

    public static void end() {
        long now = System.nanoTime();
        write("end", now, "");
        exclude(now);
    }

    public static void fail() {
        long now = System.nanoTime();
        write("fail", now, "");
        exclude(now);
    }

    private static String field(Object value) {
        return "\t" + String.valueOf(value).replace('\t', ' ').replace('\n', ' ');
    }

    private static String walk() {
        return WALKER.walk(Recorder::describe);
    }

    /** The class, the JDK's method through which it is used, and the program's instruction. */
    private static String describe(Stream<StackFrame> stack) {
        Iterator<StackFrame> frames = stack.iterator();
        StackFrame frame = frames.next();
        while (frame.getDeclaringClass() == Recorder.class) {
            frame = frames.next();
        }
        String initialized = field(frame.getClassName());
        String through = "";
        while (frames.hasNext()) {
            frame = frames.next();
            Class<?> type = frame.getDeclaringClass();
            if (Agent.isOfProgram(type.getModule(), type.getClassLoader(), type.getName()) && !type.isHidden()) {
                boolean isShifted = frame.getMethodName().equals("<clinit>");
                int offset = frame.getByteCodeIndex() - (isShifted ? CodeEditor.PROLOGUE : 0);
                String file = frame.getFileName() == null ? "" : frame.getFileName();
                return initialized + field(through) + field(type.getName()) + field(frame.getMethodName())
                        + field(offset) + field(file) + field(frame.getLineNumber());
            }
            boolean isLambda = type.isHidden() && type.getName().contains("$$Lambda");
            if (!type.isHidden() || through.isEmpty()) {
                through = isLambda ? "a method reference" : type.getName() + "." + frame.getMethodName();
            }
        }
        return initialized + field(through);
    }

    private static void write(String kind, long now, String fields) {
        Clock clock = CLOCK.get();
        String line = kind + field(clock.thread) + field(now - origin - clock.excluded) + fields + "\n";
        try {
            synchronized (WALKER) {
                events.write(line.getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException cause) {
            System.err.println("clinit: an initialization could not be recorded: " + cause.getMessage());
        }
    }
}
