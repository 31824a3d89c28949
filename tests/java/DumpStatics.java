import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;

/**
 * Initializes each top-level class of a folder in a loader of its own. It prints what a program can
 * see afterwards: failures, and the statics with which objects are the same and which are interned.
 */
public class DumpStatics {
    static final Map<Object, Integer> seen = new IdentityHashMap<>();

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        String[] files = folder.toFile().list((parent, name) -> !name.contains("$"));
        Arrays.sort(files);
        for (String file : files) {
            ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
            seen.clear();
            System.out.println("class " + file);
            try {
                print(Class.forName(file.replace(".class", ""), true, loader));
            } catch (ExceptionInInitializerError | AssertionError failure) {
                System.out.println(failure + " " + failure.getCause());
            }
        }
    }

    static void print(Class<?> type) throws IllegalAccessException {
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                System.out.println(field + " = " + show(field.get(null), field.getType()));
            }
        }
    }

    static String show(Object value, Class<?> declared) {
        if (value == null || declared.isPrimitive()) {
            return value instanceof Character letter ? "#" + (int) letter : String.valueOf(value);
        }
        Integer earlier = seen.putIfAbsent(value, seen.size());
        if (earlier != null) return "@" + earlier;
        Class<?> type = value.getClass();
        if (value instanceof String text) {
            boolean isInterned = new String(text).intern() == text;
            return (isInterned ? "interned" : "fresh") + text.chars().boxed().toList();
        } else if (!type.isArray()) {
            return type == Object.class ? "object" : type.getName() + " " + value;
        }
        StringJoiner elements = new StringJoiner(",", type.getName() + "[", "]");
        for (int i = 0; i < Array.getLength(value); i++) {
            elements.add(show(Array.get(value, i), type.componentType()));
        }
        return elements.toString();
    }
}
