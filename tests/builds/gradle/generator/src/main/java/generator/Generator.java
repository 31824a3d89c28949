package generator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

@SupportedAnnotationTypes("app.Named")
public final class Generator extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latest();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (var element : round.getElementsAnnotatedWithAny(annotations.toArray(TypeElement[]::new))) {
            var name = element.getSimpleName();
            try (Writer out = processingEnv.getFiler().createSourceFile("app." + name + "Name").openWriter()) {
                out.write("package app; interface %sName { String TEXT = \"%1$s\"; }".formatted(name));
            } catch (IOException cause) {
                throw new UncheckedIOException(cause);
            }
        }
        return true;
    }
}
