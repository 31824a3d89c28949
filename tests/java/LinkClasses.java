import java.lang.invoke.MethodHandles;
import java.net.*;
import java.nio.file.*;

/** Links the classes that a file lists, from a jar or folder alone, and prints those that fail. */
public class LinkClasses {
    public static void main(String[] args) throws Exception {
        URL[] path = {Path.of(args[0]).toUri().toURL()};
        ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
        for (String name : Files.readAllLines(Path.of(args[1]))) {
            try {
                // To look for a member links the class, and does not initialize it.
                Class<?> type = Class.forName(name, false, loader);
                MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                        .findStaticGetter(type, "no such field", int.class);
            } catch (NoSuchFieldException linked) {
                continue;
            } catch (LinkageError | ReflectiveOperationException failure) {
                System.out.println(name);
            }
        }
    }
}
