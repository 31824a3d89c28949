package clinit;

import java.io.ObjectStreamClass;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The default serialVersionUID depends on whether a class has an initializer, so ours must not count. */
public final class Serialization {
    private static final Set<String> GAINED = ConcurrentHashMap.newKeySet();

    private Serialization() {
    }

    private static String key(ClassLoader loader, String name) {
        return System.identityHashCode(loader) + " " + name;
    }

    static void gainedInitializer(ClassLoader loader, String name) {
        GAINED.add(key(loader, name));
    }

    /** {@link ObjectStreamClass} calls this in place of its own method, which initializes the class. */
    public static boolean hasStaticInitializer(Class<?> type) throws Throwable {
        Method own = ObjectStreamClass.class.getDeclaredMethod("hasStaticInitializer", Class.class);
        own.setAccessible(true);
        try {
            return (Boolean) own.invoke(null, type) && !GAINED.contains(key(type.getClassLoader(), type.getName()));
        } catch (java.lang.reflect.InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }
}
