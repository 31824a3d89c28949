package printer;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * Writes all that the API tells of the root elements to {@code model.txt}, and of the packages and
 * modules that the options name.
 */
@SupportedAnnotationTypes("*")
@SupportedOptions({"packages", "modules"})
public final class ModelPrinter extends AbstractProcessor {
    private boolean isDone;

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latest();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        if (!isDone) {
            isDone = true;
            try (var out = open()) {
                print(new Lines(out), annotations, round);
            } catch (IOException cause) {
                throw new UncheckedIOException(cause);
            }
        }
        return false;
    }

    private PrintWriter open() throws IOException {
        var file = processingEnv.getFiler().createResource(StandardLocation.CLASS_OUTPUT, "", "model.txt");
        return new PrintWriter(new OutputStreamWriter(file.openOutputStream(), StandardCharsets.UTF_8));
    }

    private List<String> option(String key) {
        String value = processingEnv.getOptions().get(key);
        return value == null ? List.of() : List.of(value.split(","));
    }

    private void print(Lines lines, Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Elements elements = processingEnv.getElementUtils();
        lines.say("round", () -> round);
        lines.say("source version", processingEnv::getSourceVersion);
        lines.say("annotations", () -> annotations);
        for (TypeElement annotation : annotations) {
            lines.say("annotated with " + annotation, () -> round.getElementsAnnotatedWith(annotation));
        }
        var printer = new ElementPrinter(lines, processingEnv);
        for (Element root : round.getRootElements()) {
            printer.print(root);
        }
        for (String name : option("packages")) {
            printer.print(elements.getPackageElement(name));
            elements.getPackageElement(name).getEnclosedElements().forEach(printer::print);
        }
        for (String name : option("modules")) {
            printer.print(elements.getModuleElement(name));
        }
        new Questions(lines, processingEnv).askAll();
        lines.say("modules", () -> new TreeSet<>(elements.getAllModuleElements().stream()
                .map(Object::toString).toList()));
    }
}
