package scenes;

import java.io.IOException;
import java.io.Writer;
import java.util.Set;
import java.util.concurrent.Callable;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/** A processor that tells of each round in a note, and acts in the first. */
public abstract class Scene extends AbstractProcessor {
    private int rounds;

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latest();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        note(getClass().getSimpleName() + " " + annotations + " " + round);
        try {
            act(++rounds, round);
        } catch (IOException cause) {
            throw new IllegalStateException(cause);
        }
        return claims();
    }

    boolean claims() {
        return false;
    }

    void act(int number, RoundEnvironment round) throws IOException {
        if (number == 1) {
            begin(round);
        }
    }

    void begin(RoundEnvironment round) throws IOException {
    }

    final void note(Object text) {
        processingEnv.getMessager().printMessage(Diagnostic.Kind.NOTE, String.valueOf(text));
    }

    final void attempt(String what, Callable<Object> action) {
        try {
            note(what + ": " + action.call());
        } catch (Exception thrown) {
            note(what + " throws " + thrown);
        }
    }

    final String source(String name, String text) throws IOException {
        var file = processingEnv.getFiler().createSourceFile(name);
        try (Writer out = file.openWriter()) {
            out.write(text);
        }
        return file.getName();
    }

    final TypeElement type(String name) {
        return processingEnv.getElementUtils().getTypeElement(name);
    }
}
