package bridge;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The one class of the bridge that is a file. It reads the others from clinit, which compiles them while
 * this JVM starts, and so keeps them out of the processors' sight.
 */
public final class Launcher extends ClassLoader {
    private static final long MILLIS_BETWEEN_LOOKS = 200;

    private final Map<String, byte[]> classes = new HashMap<>();

    private Launcher(DataInputStream in) throws IOException {
        // The length of the whole message is of no use here.
        in.readInt();
        for (int count = in.readInt(); count > 0; count--) {
            String name = new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
            classes.put(name, in.readNBytes(in.readInt()));
        }
    }

    /** Takes the files to read and to write, clinit's process id, and the class to run. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        var in = new DataInputStream(new BufferedInputStream(new FileInputStream(arguments[0])));
        OutputStream out = new FileOutputStream(arguments[1]);
        new Watchdog(Long.parseLong(arguments[2])).start();
        // An empty message: the files of this class may go.
        out.write(new byte[Integer.BYTES]);
        Class<?> task = new Launcher(in).loadClass(arguments[3]);
        ((Runnable) task.getConstructor(DataInputStream.class, OutputStream.class).newInstance(in, out)).run();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** Ends the JVM once clinit is gone. It polls, since a thread that waits in a read delays the JVM's exit. */
    private static final class Watchdog extends Thread {
        private final long clinit;

        Watchdog(long clinit) {
            super("clinit watchdog");
            this.clinit = clinit;
            setDaemon(true);
        }

        @Override
        public void run() {
            do {
                java.util.concurrent.locks.LockSupport.parkNanos(MILLIS_BETWEEN_LOOKS * 1_000_000);
                Thread.interrupted();
            } while (descendsFromClinit());
            Runtime.getRuntime().halt(1);
        }

        /** The {@code java} of a JDK may be a script. */
        private boolean descendsFromClinit() {
            Optional<ProcessHandle> above = ProcessHandle.current().parent();
            while (above.isPresent() && above.get().pid() != clinit) {
                above = above.get().parent();
            }
            return above.isPresent();
        }
    }
}
