import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The page's oracle. Arguments: the JVM's log of initializations, the file to write, "main" or
 * "use", and a class. It writes each class that was initialized, in order, with its statics.
 */
public final class Statics {
    private static final Pattern STARTED = Pattern.compile("Initializing '([^'+]+)'");

    private Statics() {}

    public static void main(String[] arguments) throws Exception {
        try {
            Class<?> first = Class.forName(arguments[3]);
            if (arguments[2].equals("main")) {
                Method main = first.getDeclaredMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            }
        } catch (LinkageError | ReflectiveOperationException thrown) {
            // The classes that failed show it.
        }
        List<String> lines = new ArrayList<>();
        Matcher started = STARTED.matcher(Files.readString(Path.of(arguments[0])));
        while (started.find()) {
            String name = started.group(1).replace('/', '.');
            if (!name.matches("(java|jdk|sun)\\..*|Statics")) {
                describe(name, lines);
            }
        }
        Files.write(Path.of(arguments[1]), lines);
    }

    private static void describe(String name, List<String> lines) throws Exception {
        Class<?> type;
        try {
            type = Class.forName(name);
        } catch (NoClassDefFoundError failed) {
            lines.add(name + " failed");
            return;
        }
        lines.add(name + " initialized");
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                field.setAccessible(true);
                lines.add(name + "." + field.getName() + " = " + text(field.get(null)));
            }
        }
    }

    private static String text(Object value) {
        if (value instanceof String || value instanceof Character) {
            String quote = value instanceof String ? "\"" : "'";
            return quote + value + quote;
        }
        String wrapped = Arrays.deepToString(new Object[] {value});
        return wrapped.substring(1, wrapped.length() - 1);
    }
}
