package clinit;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;

/** Points each execution of maven-compiler-plugin at clinit, with the JDK that it would have used. */
public final class UseClinit implements MojoExecutionListener {
    private static final String COMPILER_MOJO = "org.apache.maven.plugin.compiler.AbstractCompilerMojo";

    private final Map<Path, Path> javacByJdk = new HashMap<>();

    public void beforeMojoExecution(MojoExecutionEvent event) {
        try {
            Object mojo = event.getClass().getMethod("getMojo").invoke(event);
            for (Class<?> type = mojo.getClass(); type != null; type = type.getSuperclass()) {
                if (type.getName().equals(COMPILER_MOJO)) {
                    configure(new Settings(type, mojo));
                }
            }
        } catch (ReflectiveOperationException | IOException cause) {
            throw new IllegalStateException("cannot switch to clinit: " + cause, cause);
        }
    }

    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

    public void afterExecutionFailure(MojoExecutionEvent event) {}

    private void configure(Settings settings) throws ReflectiveOperationException, IOException {
        if (!"javac".equals(settings.get("compilerId"))) {
            return;
        }
        String chosenJavac = settings.chosenJavac();
        Path jdk = chosenJavac == null
                ? Paths.get(System.getProperty("java.home"))
                : Paths.get(chosenJavac).toAbsolutePath().resolveSibling("..").normalize();
        if (!isSupported(jdk)) {
            System.err.println("clinit leaves this module to javac, because " + jdk + " is no JDK 17 to 25.");
            return;
        }
        if (chosenJavac == null && !settings.forks()) {
            settings.set("compilerArgs", withOwnJvmOptions((List<?>) settings.get("compilerArgs")));
        }
        settings.set("fork", true);
        settings.set("executable", javacOfLinks(jdk).toString());
    }

    private static boolean isSupported(Path jdk) throws IOException {
        Path release = jdk.resolve("release");
        return Files.exists(release) && Files.readAllLines(release).stream()
                .anyMatch(line -> line.matches("JAVA_VERSION=\"(1[7-9]|2[0-5])\\b.*"));
    }

    /** javac would have run in this JVM, whose options a plugin such as Error Prone needs. */
    private static List<Object> withOwnJvmOptions(List<?> arguments) {
        List<Object> all = arguments == null ? new ArrayList<>() : new ArrayList<>(arguments);
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (option.contains("=jdk.compiler/")) {
                all.add("-J" + option);
            }
        }
        return all;
    }

    /** clinit reads the JDK that it is linked into. */
    private synchronized Path javacOfLinks(Path jdk) throws IOException {
        if (!javacByJdk.containsKey(jdk)) {
            Path home = temporary(Files.createTempDirectory("clinit-jdk"));
            temporary(Files.createDirectory(home.resolve("bin")));
            for (String name : new String[] {"release", "lib", "bin/java"}) {
                temporary(Files.createSymbolicLink(home.resolve(name), jdk.resolve(name)));
            }
            javacByJdk.put(jdk, temporary(Files.createSymbolicLink(home.resolve("bin/javac"), compiler())));
        }
        return javacByJdk.get(jdk);
    }

    private static Path temporary(Path path) {
        path.toFile().deleteOnExit();
        return path;
    }

    private static Path compiler() throws IOException {
        try (Scanner uri = new Scanner(UseClinit.class.getResourceAsStream("compiler.txt"))) {
            Path compiler = Paths.get(URI.create(uri.next()));
            if (!Files.exists(compiler)) {
                throw new IOException(compiler + " is gone; run `clinit setup maven` again");
            }
            return compiler;
        }
    }

    /** The parameters of one execution, once Maven has filled them in. */
    private static final class Settings {
        private final Class<?> type;
        private final Object mojo;

        Settings(Class<?> type, Object mojo) {
            this.type = type;
            this.mojo = mojo;
        }

        boolean forks() throws ReflectiveOperationException {
            return (Boolean) get("fork");
        }

        /** That of the executable or the toolchain. Null stands for the JDK that runs Maven. */
        String chosenJavac() throws ReflectiveOperationException {
            String executable = (String) get("executable");
            if (executable != null && forks()) {
                return executable;
            }
            Method getter = type.getDeclaredMethod("getToolchain");
            getter.setAccessible(true);
            Object toolchain = getter.invoke(mojo);
            if (toolchain == null) {
                return null;
            }
            return (String) getter.getReturnType().getMethod("findTool", String.class).invoke(toolchain, "javac");
        }

        Object get(String name) throws ReflectiveOperationException {
            return field(name).get(mojo);
        }

        void set(String name, Object value) throws ReflectiveOperationException {
            field(name).set(mojo, value);
        }

        private Field field(String name) throws NoSuchFieldException {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        }
    }
}
