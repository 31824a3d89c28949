package generator;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;

/** Like Error Prone, it needs options of javac's JVM. */
public final class Prying implements Plugin {
    @Override
    public String getName() {
        return "Prying";
    }

    @Override
    public void init(JavacTask task, String... packages) {
        for (String name : packages) {
            if (!JavacTask.class.getModule().isExported(name, getClass().getModule())) {
                throw new IllegalAccessError(name);
            }
        }
    }
}
