package scenes;

import com.sun.source.util.Trees;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import javax.annotation.processing.RoundEnvironment;

/** Processors that misbehave. */
public final class Faults {
    private Faults() {
    }

    /** Throws. */
    public static class Throws extends Scene {
        @Override
        void begin(RoundEnvironment round) {
            throw new IllegalStateException("out of order");
        }
    }

    /** Cannot be made. */
    public static class Unmade extends Scene {
        public Unmade(int unused) {
        }
    }

    /** Ends the JVM. */
    public static class Exits extends Scene {
        @Override
        void begin(RoundEnvironment round) {
            System.exit(7);
        }
    }

    /** Uses the standard streams, past {@link System} too, and leaves a thread running. */
    public static class Noisy extends Scene {
        @Override
        void begin(RoundEnvironment round) throws IOException {
            System.out.println("read " + System.in.read() + " " + new FileInputStream(FileDescriptor.in).read());
            new FileOutputStream(FileDescriptor.out).write("raw\n".getBytes("UTF-8"));
            new Thread(Faults::sleep).start();
            source("Extra", "class Extra {}");
        }
    }

    /** Says which process it is, and never returns. */
    public static class Hangs extends Scene {
        @Override
        void begin(RoundEnvironment round) {
            System.out.println(ProcessHandle.current().pid());
            sleep();
        }
    }

    /** Leaves a source open. */
    public static class Unclosed extends Scene {
        @Override
        void begin(RoundEnvironment round) throws IOException {
            processingEnv.getFiler().createSourceFile("Extra").openWriter().append("class Extra {}").flush();
        }
    }

    /** Cannot do without javac's trees. */
    public static class NeedsTrees extends Scene {
        @Override
        void begin(RoundEnvironment round) throws IOException {
            source("early.Extra", "package early; class Extra {}");
            Trees.instance(processingEnv);
        }
    }

    /** Does without them. */
    public static class TriesTrees extends Scene {
        @Override
        void begin(RoundEnvironment round) throws IOException {
            try {
                Trees.instance(processingEnv);
                Class.forName("com.sun.tools.javac.code.Symbol");
            } catch (IllegalArgumentException | ClassNotFoundException other) {
                System.out.println("no trees");
            }
            source("Extra", "class Extra {}");
        }
    }

    private static void sleep() {
        while (true) {
            java.util.concurrent.locks.LockSupport.park();
        }
    }
}
