package bridge.rounds;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Processor;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** A processor that was started, with what it says that it supports. */
final class Registration {
    private static final String ALL = "*";

    private final Processor processor;
    private final Environment environment;
    private final List<String> patterns = new ArrayList<>();
    private final Set<String> options = new HashSet<>();
    private boolean wasCalled;

    Registration(Processor processor, Environment environment) {
        this.processor = processor;
        this.environment = environment;
        checkSourceVersion();
        readPatterns();
        for (String option : processor.getSupportedOptions()) {
            if (isDotted(option)) {
                options.add(option);
            } else {
                environment.getMessager().error("Bad option name '" + option + "' provided by processor '" + name()
                        + "'");
            }
        }
    }

    private static boolean isDotted(String name) {
        for (String word : name.split("\\.", -1)) {
            if (!SourceVersion.isIdentifier(word)) {
                return false;
            }
        }
        return true;
    }

    private void checkSourceVersion() {
        SourceVersion supported = processor.getSupportedSourceVersion();
        int release = environment.settings().release();
        if (supported.compareTo(environment.getSourceVersion()) < 0) {
            environment.getMessager().warn("Supported source version '" + supported + "' from annotation processor '"
                    + name() + "' less than -source '" + release + "'");
        }
    }

    private void readPatterns() {
        Set<String> declared = processor.getSupportedAnnotationTypes();
        for (String pattern : declared) {
            int slash = pattern.indexOf('/');
            String name = pattern.substring(slash + 1);
            boolean isWellFormed = (slash < 0 || SourceVersion.isName(pattern.substring(0, slash)))
                    && (name.equals(ALL)
                            || isDotted(name.endsWith(".*") ? name.substring(0, name.length() - 2) : name));
            if (isWellFormed) {
                patterns.add(pattern);
            } else {
                environment.getMessager().lint("Malformed string '" + pattern
                        + "' for a supported annotation interface returned by processor '" + name() + "'");
            }
        }
        if (declared.size() > 1 && declared.contains(ALL)) {
            environment.getMessager().lint(
                    "Annotation processor '" + name()
                            + "' redundantly supports both '*' and other annotation interfaces");
        }
    }

    /** {@code annotation} is a canonical name, after its module's and a slash. */
    boolean supports(String annotation) {
        for (String pattern : patterns) {
            String name = pattern.contains("/") ? annotation : annotation.substring(annotation.indexOf('/') + 1);
            if (pattern.endsWith(ALL)
                    ? name.startsWith(pattern.substring(0, pattern.length() - 1)) : name.equals(pattern)) {
                return true;
            }
        }
        return false;
    }

    boolean process(Set<TypeElement> annotations, Round round) {
        wasCalled = true;
        environment.nowRunning(name());
        return processor.process(annotations, round);
    }

    boolean wasCalled() {
        return wasCalled;
    }

    Set<String> options() {
        return options;
    }

    String name() {
        return processor.getClass().getName();
    }
}
