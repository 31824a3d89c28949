package clinit;

import java.io.IOException;
import java.io.ObjectStreamClass;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;

/** Makes each class of the program tell the {@link Recorder} when it is initialized. */
public final class Agent implements ClassFileTransformer {
    private Agent() {
    }

    /** {@code events} is the file to write. */
    public static void premain(String events, Instrumentation instrumentation)
            throws IOException, UnmodifiableClassException {
        Set<Module> own = Set.of(Agent.class.getModule());
        instrumentation.redefineModule(
                Object.class.getModule(), own, Map.of(), Map.of("java.io", own), Set.of(), Map.of());
        Recorder.start(events);
        instrumentation.addTransformer(new Agent(), true);
        instrumentation.retransformClasses(ObjectStreamClass.class);
    }

    /** Some modules of the JDK, and its proxies and accessors, have the program's loader. */
    static boolean isOfProgram(Module module, ClassLoader loader, String name) {
        String moduleName = module.isNamed() ? module.getName() : "";
        return loader != null
                && loader != ClassLoader.getPlatformClassLoader()
                && !moduleName.startsWith("jdk.")
                && !name.startsWith("jdk.")
                && !name.startsWith("sun.reflect.")
                && !name.contains(".$Proxy")
                && !name.startsWith("$Proxy");
    }

    @Override
    public byte[] transform(Module module, ClassLoader loader, String internalName,
            Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if ("java/io/ObjectStreamClass".equals(internalName)) {
            return new ClassEditor(bytes).redirect("hasStaticInitializer", "clinit/Serialization");
        }
        String name = internalName == null ? "" : internalName.replace('/', '.');
        if (!isOfProgram(module, loader, name)) {
            return null;
        }
        long start = System.nanoTime();
        try {
            Class.forName(Recorder.class.getName(), false, loader);
            ClassEditor editor = new ClassEditor(bytes);
            byte[] watched = editor.watchInitializer();
            if (!editor.hadInitializer()) {
                Serialization.gainedInitializer(loader, editor.name());
            }
            return watched;
        } catch (ClassNotFoundException hidden) {
            Recorder.unwatched(name, "its loader does not show it the boot class path");
        } catch (IllegalStateException full) {
            Recorder.unwatched(name, full.getMessage());
        } finally {
            Recorder.exclude(start);
        }
        return null;
    }
}
