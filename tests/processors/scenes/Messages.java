package scenes;

import java.util.List;
import javax.annotation.processing.Messager;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic.Kind;

/** Points at every element, annotation and value. */
public class Messages extends Scene {
    private Messager messager;
    private Kind kind;

    @Override
    public java.util.Set<String> getSupportedOptions() {
        return java.util.Set.of("kind");
    }

    @Override
    void begin(RoundEnvironment round) {
        messager = processingEnv.getMessager();
        kind = Kind.valueOf(processingEnv.getOptions().get("kind"));
        for (int turn = 0; turn < 2; turn++) {
            messager.printMessage(kind, "again");
        }
        messager.printMessage(kind, "two\n  lines {0} 'q'\n");
        messager.printMessage(kind, "compiled", type("java.lang.Runnable"),
                type("java.lang.Runnable").getAnnotationMirrors().get(0));
        for (Element root : round.getRootElements()) {
            messager.printMessage(kind, "first\nsecond", root);
            pointAt(root);
        }
    }

    private void pointAt(Element element) {
        messager.printMessage(kind, element.getKind() + " " + element, element);
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            pointAt(element, mirror);
        }
        if (element instanceof Parameterizable generic) {
            generic.getTypeParameters().forEach(this::pointAt);
        }
        if (element instanceof ExecutableElement executable) {
            executable.getParameters().forEach(this::pointAt);
        } else if (element instanceof TypeElement) {
            element.getEnclosedElements().forEach(this::pointAt);
        }
    }

    private void pointAt(Element element, AnnotationMirror mirror) {
        messager.printMessage(kind, "annotation " + mirror, element, mirror);
        processingEnv.getElementUtils().getElementValuesWithDefaults(mirror).values()
                .forEach(value -> pointAt(element, mirror, value));
    }

    private void pointAt(Element element, AnnotationMirror mirror, AnnotationValue value) {
        messager.printMessage(kind, "value " + value, element, mirror, value);
        if (value.getValue() instanceof List<?> parts) {
            parts.forEach(part -> pointAt(element, mirror, (AnnotationValue) part));
        } else if (value.getValue() instanceof AnnotationMirror nested) {
            pointAt(element, nested);
        }
    }
}
