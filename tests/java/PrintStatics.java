import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Initializes each named class first, in a loader of its own over the given folder or jar. Prints a
 * line for each static: "@", its name, and its text as hexadecimal UTF-8.
 */
final class PrintStatics {
    public static void main(String[] args) throws Exception {
        URL[] path = {Path.of(args[0]).toUri().toURL()};
        for (String name : Arrays.copyOfRange(args, 1, args.length)) {
            ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
            for (Field field : Class.forName(name, true, loader).getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    String text = Arrays.deepToString(new Object[] {field.get(null)});
                    text = text.substring(1, text.length() - 1).replaceAll("\\p{Cs}", "\ufffd");
                    String hex = HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
                    System.out.println("\n@" + name + "." + field.getName() + " " + hex);
                }
            }
        }
    }
}
