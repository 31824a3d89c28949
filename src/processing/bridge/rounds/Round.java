package bridge.rounds;

import bridge.annotations.AnnotationUse;
import bridge.channel.Reply;
import bridge.elements.ClassSymbol;
import bridge.elements.MethodSymbol;
import bridge.elements.Symbol;
import bridge.model.MirrorReader;
import bridge.model.Model;
import bridge.types.DeclaredMirror;
import bridge.utilities.Members;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;

/** One round. clinit says which roots have which annotations, so the others are never asked for. */
final class Round implements RoundEnvironment {
    private final Model model;
    private final boolean isLast;
    private final boolean hadErrors;
    private final List<Symbol> roots = new ArrayList<>();
    private final Set<Symbol> rootSet;
    /** In the order in which they are first met. */
    private final Map<ClassSymbol, List<Symbol>> rootsByAnnotation = new LinkedHashMap<>();

    Round(Model model, Reply reply) {
        this.model = model;
        isLast = reply.flag();
        hadErrors = reply.flag();
        synchronized (model) {
            if (reply.flag()) {
                model.beginRound();
            }
            for (int count = reply.number(); count > 0; count--) {
                roots.add(switch (reply.tag()) {
                    case 'c' -> model.readClass(reply);
                    case 'p' -> model.packageNamed(reply.text());
                    default -> model.moduleNamed(reply.text());
                });
            }
            model.addGiven(roots);
            readAnnotations(reply);
        }
        rootSet = Collections.unmodifiableSet(new LinkedHashSet<>(roots));
    }

    private void readAnnotations(Reply reply) {
        var mirrors = new MirrorReader(model, reply);
        for (int count = reply.number(); count > 0; count--) {
            List<Symbol> holders = new ArrayList<>();
            rootsByAnnotation.put(((DeclaredMirror) mirrors.type()).asElement(), holders);
            for (int left = reply.number(); left > 0; left--) {
                holders.add(roots.get(reply.number()));
            }
        }
    }

    Set<ClassSymbol> annotations() {
        return rootsByAnnotation.keySet();
    }

    @Override
    public boolean processingOver() {
        return isLast;
    }

    @Override
    public boolean errorRaised() {
        return hadErrors;
    }

    @Override
    public Set<? extends Element> getRootElements() {
        return rootSet;
    }

    @Override
    public Set<? extends Element> getElementsAnnotatedWith(TypeElement annotation) {
        return getElementsAnnotatedWithAny(annotation);
    }

    @Override
    public Set<? extends Element> getElementsAnnotatedWith(Class<? extends Annotation> annotation) {
        return getElementsAnnotatedWithAny(Set.of(annotation));
    }

    @Override
    public Set<? extends Element> getElementsAnnotatedWithAny(Set<Class<? extends Annotation>> annotations) {
        List<TypeElement> found = new ArrayList<>();
        for (Class<?> annotation : annotations) {
            requireAnnotation(annotation.isAnnotation(), annotation);
            ClassSymbol element = model.findClass(annotation.getCanonicalName());
            if (element != null) {
                found.add(element);
            }
        }
        return getElementsAnnotatedWithAny(found.toArray(new TypeElement[0]));
    }

    @Override
    public Set<? extends Element> getElementsAnnotatedWithAny(TypeElement... annotations) {
        Set<Symbol> holders = new HashSet<>();
        for (TypeElement annotation : annotations) {
            requireAnnotation(annotation.getKind() == ElementKind.ANNOTATION_TYPE, annotation);
            holders.addAll(rootsByAnnotation.getOrDefault(annotation, List.of()));
        }
        describeAtOnce(holders);
        Set<Element> found = new LinkedHashSet<>();
        for (Symbol root : holders.isEmpty() ? List.<Symbol>of() : roots) {
            if (holders.contains(root)) {
                collect(root, Arrays.asList(annotations), found);
            }
        }
        return found;
    }

    private static void requireAnnotation(boolean isOne, Object given) {
        if (!isOne) {
            throw new IllegalArgumentException("The argument does not represent an annotation type: " + given);
        }
    }

    private void describeAtOnce(Set<Symbol> holders) {
        List<ClassSymbol> batch = new ArrayList<>();
        for (Symbol holder : holders) {
            if (holder instanceof ClassSymbol type && !type.isComplete()) {
                batch.add(type);
            }
        }
        if (!batch.isEmpty()) {
            model.describe(batch, Model.Depth.NEST);
        }
    }

    private static void collect(Symbol element, List<TypeElement> wanted, Set<Element> found) {
        for (AnnotationUse use : Members.allAnnotations(element)) {
            if (wanted.contains(use.getAnnotationType().asElement())) {
                found.add(element);
            }
        }
        List<Element> inside = new ArrayList<>();
        if (element instanceof Parameterizable generic) {
            inside.addAll(generic.getTypeParameters());
            inside.addAll(generic instanceof MethodSymbol method
                    ? method.getParameters() : generic.getEnclosedElements());
        }
        for (Element each : inside) {
            collect((Symbol) each, wanted, found);
        }
    }

    @Override
    public String toString() {
        return "[errorRaised=" + hadErrors + ", rootElements=" + rootSet + ", processingOver=" + isLast + "]";
    }
}
