package scenes;

import java.util.Set;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;

/** Processors that differ in what they support. */
public final class Claims {
    private Claims() {
    }

    /** Claims everything. */
    public static class All extends Scene {
        @Override
        boolean claims() {
            return true;
        }
    }

    /** Claims the annotations of one package. */
    public static class Lang extends All {
        @Override
        public Set<String> getSupportedAnnotationTypes() {
            return Set.of("java.base/java.lang.*");
        }
    }

    /** Supports one annotation, an old source version and an option. */
    public static class Old extends Scene {
        @Override
        public Set<String> getSupportedAnnotationTypes() {
            return Set.of("app.Mark");
        }

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.RELEASE_8;
        }

        @Override
        public Set<String> getSupportedOptions() {
            return Set.of("known", "a.b");
        }

        @Override
        void begin(RoundEnvironment round) {
            note(processingEnv.getOptions() + " " + processingEnv.getSourceVersion());
        }
    }

    /** Supports what cannot be. */
    public static class Malformed extends Scene {
        @Override
        public Set<String> getSupportedAnnotationTypes() {
            return new java.util.TreeSet<>(Set.of("app.*.Mark", "*", "app.Mark", "a b/c"));
        }

        @Override
        public Set<String> getSupportedOptions() {
            return Set.of("no-name");
        }
    }
}
