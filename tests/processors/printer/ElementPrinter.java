package printer;

import java.io.StringWriter;
import java.util.List;
import java.util.TreeSet;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Prints an element with all that it encloses. */
final class ElementPrinter {
    private final Lines lines;
    private final Elements elements;
    private final Types types;
    private final TypePrinter typePrinter;
    private final AnnotationPrinter annotations;

    ElementPrinter(Lines lines, ProcessingEnvironment environment) {
        this.lines = lines;
        elements = environment.getElementUtils();
        types = environment.getTypeUtils();
        annotations = new AnnotationPrinter(lines, elements);
        typePrinter = new TypePrinter(lines, types, annotations);
    }

    void print(Element element) {
        lines.inside(element.getKind() + " " + element, () -> {
            common(element);
            if (element instanceof Parameterizable generic) {
                generic.getTypeParameters().forEach(this::print);
            }
            if (element instanceof TypeElement type) {
                type(type);
            } else if (element instanceof ExecutableElement executable) {
                executable(executable);
            } else if (element instanceof VariableElement variable) {
                variable(variable);
            } else if (element instanceof TypeParameterElement parameter) {
                lines.say("generic element", parameter::getGenericElement);
                parameter.getBounds().forEach(bound -> typePrinter.print("bound", bound));
            } else if (element instanceof RecordComponentElement component) {
                lines.say("accessor", component::getAccessor);
            } else if (element instanceof PackageElement pack) {
                lines.say("classes", pack::getEnclosedElements);
                lines.say("printed", () -> printed(pack));
            } else if (element instanceof ModuleElement module) {
                module(module);
            }
        });
    }

    private void common(Element element) {
        lines.say("simple name", element::getSimpleName);
        lines.say("modifiers", element::getModifiers);
        lines.say("enclosing", element::getEnclosingElement);
        lines.say("package", () -> elements.getPackageOf(element));
        lines.say("module", () -> elements.getModuleOf(element));
        lines.say("origin", () -> elements.getOrigin(element));
        lines.say("deprecated", () -> elements.isDeprecated(element));
        lines.say("doc", () -> elements.getDocComment(element));
        for (String name : List.of("getDocCommentKind", "getOutermostTypeElement")) {
            lines.sayIfKnown(Elements.class, elements, name, element);
        }
        annotations.printAll(element);
        lines.say("all annotations", () -> elements.getAllAnnotationMirrors(element));
        typePrinter.print("type", element.asType());
    }

    private String printed(Element element) {
        var text = new StringWriter();
        elements.printElements(text, element);
        return text.toString();
    }

    private void type(TypeElement type) {
        lines.say("qualified name", type::getQualifiedName);
        lines.say("binary name", () -> elements.getBinaryName(type));
        lines.say("nesting", type::getNestingKind);
        lines.say("found by name", () -> type.equals(elements.getTypeElement(type.getQualifiedName())));
        lines.say("functional", () -> elements.isFunctionalInterface(type));
        lines.say("permitted", type::getPermittedSubclasses);
        lines.say("components", type::getRecordComponents);
        typePrinter.print("superclass", type.getSuperclass());
        type.getInterfaces().forEach(each -> typePrinter.print("interface", each));
        if (type.getNestingKind() == NestingKind.TOP_LEVEL) {
            lines.say("printed", () -> printed(type));
        }
        members(type);
        type.getEnclosedElements().forEach(this::print);
    }

    private void members(TypeElement type) {
        var all = elements.getAllMembers(type);
        lines.say("all members", () -> all);
        for (Element member : all) {
            if (!member.getEnclosingElement().toString().equals("java.lang.Object")) {
                lines.say("as member " + member, () -> types.asMemberOf((DeclaredType) type.asType(), member));
                namesakes(type, member, type.asType() instanceof DeclaredType own ? own : null);
            }
        }
    }

    /** How a member relates to those of its name in a supertype, and above that. */
    private void namesakes(TypeElement type, Element member, DeclaredType below) {
        for (var supertype : types.directSupertypes(below)) {
            for (Element other : types.asElement(supertype).getEnclosedElements()) {
                if (other.getSimpleName().equals(member.getSimpleName())) {
                    relate(type, member, other);
                }
            }
            if (below.equals(type.asType())) {
                namesakes(type, member, (DeclaredType) supertype);
            }
        }
    }

    private void relate(TypeElement type, Element member, Element other) {
        String pair = member + " and " + other.getEnclosingElement() + "." + other;
        lines.say("hides " + pair, () -> List.of(elements.hides(member, other), elements.hides(other, member)));
        if (member instanceof ExecutableElement first && other instanceof ExecutableElement second) {
            lines.say("overrides " + pair, () -> List.of(
                    elements.overrides(first, second, type), elements.overrides(second, first, type)));
            typePrinter.compareSignatures(first.asType(), second.asType());
        }
    }

    private void executable(ExecutableElement executable) {
        lines.say("varargs", executable::isVarArgs);
        lines.say("default", executable::isDefault);
        lines.say("bridge", () -> elements.isBridge(executable));
        lines.say("component", () -> elements.recordComponentFor(executable));
        for (String name : List.of("isCanonicalConstructor", "isCompactConstructor")) {
            lines.sayIfKnown(Elements.class, elements, name, executable);
        }
        lines.say("result", executable::getReturnType);
        lines.say("receiver", executable::getReceiverType);
        lines.say("thrown", executable::getThrownTypes);
        if (executable.getDefaultValue() != null) {
            annotations.print("default value", executable.getDefaultValue());
        }
        executable.getParameters().forEach(this::print);
    }

    private void variable(VariableElement variable) {
        Object value = variable.getConstantValue();
        if (value != null) {
            lines.say("constant", () -> value.getClass() + " " + elements.getConstantExpression(value));
        }
        lines.sayIfKnown(Elements.class, elements, "getEnumConstantBody", variable);
    }

    private void module(ModuleElement module) {
        lines.say("open", module::isOpen);
        lines.say("automatic", () -> elements.isAutomaticModule(module));
        lines.say("packages", () -> new TreeSet<>(module.getEnclosedElements().stream()
                .map(Object::toString).toList()));
        for (var directive : module.getDirectives()) {
            lines.say(directive.getKind().toString(), () -> directive + " " + elements.getOrigin(module, directive));
        }
        lines.say("printed", () -> printed(module));
    }
}
