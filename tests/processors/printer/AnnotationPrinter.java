package printer;

import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.MirroredTypesException;
import javax.lang.model.util.Elements;
import javax.lang.model.util.SimpleAnnotationValueVisitor14;

/** Prints annotations as mirrors, and as objects where the processor can load their interface. */
final class AnnotationPrinter {
    private static final List<String> ALWAYS_SOUGHT = List.of("shop.Tag", "shop.Tags", "shop.Kept");

    private final Lines lines;
    private final Elements elements;

    AnnotationPrinter(Lines lines, Elements elements) {
        this.lines = lines;
        this.elements = elements;
    }

    void printAll(AnnotatedConstruct construct) {
        for (AnnotationMirror mirror : construct.getAnnotationMirrors()) {
            lines.inside("annotation " + mirror, () -> {
                var type = mirror.getAnnotationType();
                lines.say("type", () -> type.getKind() + " " + type);
                lines.say("origin", () -> elements.getOrigin(construct, mirror));
                lines.say("written", mirror::getElementValues);
                elements.getElementValuesWithDefaults(mirror).forEach((key, value) -> print(key.toString(), value));
                printObjects(construct, elements.getBinaryName((TypeElement) type.asElement()).toString());
            });
        }
        if (construct instanceof TypeElement) {
            ALWAYS_SOUGHT.forEach(name -> printObjects(construct, name));
        }
    }

    void print(String title, AnnotationValue value) {
        lines.say("is a mirror", () -> value instanceof AnnotationMirror);
        lines.say(title, () -> value + " = " + value.getValue() + " visited as " + value.accept(new Kinds(), null));
    }

    private void printObjects(AnnotatedConstruct construct, String name) {
        Class<? extends Annotation> type;
        try {
            type = Class.forName(name).asSubclass(Annotation.class);
        } catch (ClassNotFoundException absent) {
            return;
        }
        lines.say("by type", () -> Arrays.toString(construct.getAnnotationsByType(type)));
        Annotation object = construct.getAnnotation(type);
        lines.say("object", () -> object);
        if (object != null) {
            lines.say("equal", () -> object.annotationType() + " " + object.equals(construct.getAnnotation(type)));
            Arrays.stream(type.getDeclaredMethods()).sorted(Comparator.comparing(Method::getName))
                    .forEach(method -> lines.say(method.getName(), () -> valueOf(object, method)));
        }
    }

    private static String valueOf(Annotation object, Method method) throws Exception {
        try {
            method.setAccessible(true);
            return Arrays.deepToString(new Object[] {method.invoke(object)});
        } catch (InvocationTargetException wrapper) {
            if (wrapper.getCause() instanceof MirroredTypesException mirrored) {
                return mirrored + " " + mirrored.getTypeMirrors();
            }
            throw wrapper;
        }
    }

    /** Names the method of the visitor that a value calls. */
    private static final class Kinds extends SimpleAnnotationValueVisitor14<String, Void> {
        @Override
        protected String defaultAction(Object value, Void unused) {
            return StackWalker.getInstance().walk(frames -> frames.map(StackWalker.StackFrame::getMethodName)
                    .filter(name -> name.startsWith("visit")).findFirst()).orElseThrow();
        }
    }
}
