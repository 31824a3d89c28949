package bridge.annotations;

import java.lang.annotation.Annotation;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.AnnotatedConstruct;

/** An element or a type, with its annotations as objects of the processor's own classes. */
public abstract class Annotated implements AnnotatedConstruct {
    protected Annotated() {
    }

    @Override
    public abstract List<AnnotationUse> getAnnotationMirrors();

    /** Where the annotations that are marked {@code @Inherited} come from, or null. */
    public Annotated inheritsFrom() {
        return null;
    }

    @Override
    public final <A extends Annotation> A getAnnotation(Class<A> type) {
        for (Annotated holder = this; holder != null; holder = holder.heirOf(type)) {
            for (AnnotationUse use : holder.getAnnotationMirrors()) {
                if (use.isOf(type)) {
                    return AnnotationProxy.of(use, type);
                }
            }
        }
        return null;
    }

    @Override
    public final <A extends Annotation> A[] getAnnotationsByType(Class<A> type) {
        Repeatable repeatable = type.getAnnotation(Repeatable.class);
        List<A> found = new ArrayList<>();
        for (Annotated holder = this; holder != null && found.isEmpty(); holder = holder.heirOf(type)) {
            for (AnnotationUse use : holder.getAnnotationMirrors()) {
                if (use.isOf(type)) {
                    found.add(AnnotationProxy.of(use, type));
                } else if (repeatable != null && use.isOf(repeatable.value())) {
                    use.contained().forEach(inner -> found.add(AnnotationProxy.of(inner, type)));
                }
            }
        }
        @SuppressWarnings("unchecked")
        A[] array = (A[]) Array.newInstance(type, found.size());
        return found.toArray(array);
    }

    private Annotated heirOf(Class<? extends Annotation> type) {
        if (!type.isAnnotation()) {
            throw new IllegalArgumentException("Not an annotation type: " + type);
        }
        return type.isAnnotationPresent(Inherited.class) ? inheritsFrom() : null;
    }
}
