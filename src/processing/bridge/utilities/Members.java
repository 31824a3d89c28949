package bridge.utilities;

import bridge.annotations.Annotated;
import bridge.annotations.AnnotationUse;
import bridge.channel.Request;
import bridge.channel.Topic;
import bridge.elements.ClassSymbol;
import bridge.elements.ComponentSymbol;
import bridge.elements.Flags;
import bridge.elements.MethodSymbol;
import bridge.elements.PackageSymbol;
import bridge.elements.Symbol;
import bridge.model.Sequence;
import java.lang.annotation.Inherited;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ElementKind;

/** Inheritance, hiding and overriding (JLS 8.2 to 8.5). */
public final class Members {
    private Members() {
    }

    /** With those of the farthest supertype first, as in javac. */
    static List<Symbol> all(ClassSymbol type) {
        Map<ClassSymbol, Integer> ranks = Supertypes.ranks(type);
        List<ClassSymbol> nearestFirst = new ArrayList<>(ranks.keySet());
        nearestFirst.sort(Comparator.<ClassSymbol>comparingInt(each -> -ranks.get(each))
                .thenComparing(each -> each.getQualifiedName().toString()));
        Map<String, List<MethodSymbol>> methods = new HashMap<>();
        List<Symbol> found = new ArrayList<>();
        for (ClassSymbol owner : nearestFirst) {
            List<Symbol> own = new ArrayList<>();
            for (Symbol member : owner.getEnclosedElements()) {
                boolean isMember = !(member instanceof ComponentSymbol) && (owner == type || isInherited(member, type));
                if (isMember && !(member instanceof MethodSymbol method && isOverridden(method, methods))) {
                    own.add(member);
                }
            }
            found.addAll(0, own);
        }
        return Collections.unmodifiableList(found);
    }

    /** If it is not, it joins the methods that were found so far. */
    private static boolean isOverridden(MethodSymbol method, Map<String, List<MethodSymbol>> found) {
        List<MethodSymbol> namesakes = found.computeIfAbsent(method.name(), name -> new ArrayList<>());
        for (MethodSymbol nearer : namesakes) {
            if (overrides(nearer, method, method.getEnclosingElement())) {
                return true;
            }
        }
        namesakes.add(method);
        return false;
    }

    /** Whether its access lets a member of a supertype reach {@code heir}. */
    private static boolean isInherited(Symbol member, ClassSymbol heir) {
        var owner = (ClassSymbol) member.getEnclosingElement();
        if (member instanceof MethodSymbol && member.getKind() != ElementKind.METHOD) {
            return false;
        } else if (owner == heir || member.is(Flags.PUBLIC)) {
            return owner == heir
                    || !(member instanceof MethodSymbol && member.is(Flags.STATIC) && owner.is(Flags.INTERFACE));
        } else if (member.is(Flags.PRIVATE) || heir.is(Flags.INTERFACE)) {
            return false;
        } else if (member.is(Flags.PROTECTED)) {
            return true;
        }
        for (ClassSymbol between = heir; between != null && between != owner; between = between.inheritsFrom()) {
            if (between.nearest(PackageSymbol.class) != owner.nearest(PackageSymbol.class)) {
                return false;
            }
        }
        return true;
    }

    static boolean overrides(MethodSymbol overrider, MethodSymbol overridden, ClassSymbol origin) {
        if (overrider == overridden || !overrider.name().equals(overridden.name()) || overrider.is(Flags.STATIC)
                || overrider.getParameters().size() != overridden.getParameters().size()) {
            return false;
        }
        Request request = new Request(Topic.OVERRIDES).text(origin.binaryName());
        overrider.writeTo(request);
        overridden.writeTo(request);
        return origin.model().channel().ask(request).flag();
    }

    static boolean hides(Symbol hider, Symbol hidden) {
        if (hider == hidden || hider.getClass() != hidden.getClass() || !hider.name().equals(hidden.name())) {
            return false;
        }
        if (hider instanceof MethodSymbol
                && !(hider.is(Flags.STATIC)
                        && Relation.SUBSIGNATURE.holds(hider.model(), hider.asType(), hidden.asType()))) {
            return false;
        }
        return hider.getEnclosingElement() instanceof ClassSymbol below
                && hidden.getEnclosingElement() instanceof ClassSymbol above
                && Supertypes.isSubclass(below, above) && !hidden.is(Flags.PRIVATE)
                && (hidden.is(Flags.PUBLIC | Flags.PROTECTED)
                        || below.nearest(PackageSymbol.class) == above.nearest(PackageSymbol.class));
    }

    /** With the inherited ones first (JLS 9.6.4.3). */
    public static List<AnnotationUse> allAnnotations(Symbol element) {
        List<AnnotationUse> all = new ArrayList<>(element.getAnnotationMirrors());
        for (Annotated above = element.inheritsFrom(); above != null; above = above.inheritsFrom()) {
            Set<ClassSymbol> nearer = new HashSet<>();
            for (AnnotationUse use : all) {
                nearer.add(use.getAnnotationType().asElement());
            }
            for (AnnotationUse use : above.getAnnotationMirrors()) {
                ClassSymbol type = use.getAnnotationType().asElement();
                if (!nearer.contains(type) && type.getAnnotation(Inherited.class) != null) {
                    all.add(0, use);
                }
            }
        }
        return Sequence.of(all);
    }
}
