package scenes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/** Processors that generate. */
public final class Rounds {
    private Rounds() {
    }

    /** Does nothing. */
    public static class Idle extends Scene {
    }

    /** Generates over three rounds, and looks at what it saw in the first. */
    public static class Chain extends Scene {
        private TypeElement first;

        @Override
        void act(int number, RoundEnvironment round) throws IOException {
            if (number == 1) {
                first = type("app.Needy");
                source("gen.Made", "package gen; @Deprecated public class Made<T> extends Later {}");
            } else if (number == 2) {
                source("gen.Later", "package gen; public class Later { public static final int N = 4; }");
                source("gen.package-info", "@Deprecated package gen;");
            }
            if (first != null) {
                note(first.equals(type("app.Needy")) + " " + first.getSuperclass().getKind() + " "
                        + first.getSuperclass() + " " + type("gen.Later") + " " + first.getAnnotationMirrors());
            }
        }
    }

    /** Generates when it is too late for another round. */
    public static class Late extends Scene {
        @Override
        void act(int number, RoundEnvironment round) throws IOException {
            if (round.processingOver()) {
                source("gen.Made", "package gen; public class Made<T> extends Later {}");
                source("gen.Later", "package gen; public class Later { public static final int N = 4; }");
            }
        }
    }

    /** Generates the option {@code text} as the source of {@code Extra}. */
    public static class Writes extends Scene {
        @Override
        public java.util.Set<String> getSupportedOptions() {
            return java.util.Set.of("text");
        }

        @Override
        void begin(RoundEnvironment round) throws IOException {
            source("Extra", processingEnv.getOptions().get("text").replace('~', ' '));
        }
    }

    /** Generates class files. */
    public static class Binary extends Scene {
        @Override
        void begin(RoundEnvironment round) throws IOException {
            for (String name : new String[] {"Made", "Later"}) {
                try (var out = processingEnv.getFiler().createClassFile("gen." + name).openOutputStream()) {
                    Files.copy(Path.of("binary/gen/" + name + ".class"), out);
                }
            }
        }
    }

    /** Generates, and reports an error. */
    public static class Fails extends Scene {
        @Override
        void begin(RoundEnvironment round) throws IOException {
            source("Extra", "class Extra { Unknown field; }");
            processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, "no good");
        }
    }

    /** Reports an error, and generates nothing. */
    public static class FailsFirst extends Scene {
        @Override
        void begin(RoundEnvironment round) {
            processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, "no good");
        }
    }

    /** Reports an error in the last round. */
    public static class FailsLast extends Scene {
        @Override
        void act(int number, RoundEnvironment round) {
            if (round.processingOver()) {
                processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, "no good");
            }
        }
    }

    /** Warns. */
    public static class Warns extends Scene {
        @Override
        void begin(RoundEnvironment round) throws IOException {
            source("Extra", "class Extra {}");
            processingEnv.getMessager().printMessage(Diagnostic.Kind.WARNING, "beware");
        }
    }
}
