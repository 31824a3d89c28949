package bridge.utilities;

import bridge.annotations.AnnotationUse;
import bridge.annotations.Literals;
import bridge.elements.ClassSymbol;
import bridge.elements.ComponentSymbol;
import bridge.elements.Flags;
import bridge.elements.MethodSymbol;
import bridge.elements.ModuleSymbol;
import bridge.elements.PackageSymbol;
import bridge.elements.Symbol;
import bridge.elements.TypeParameterSymbol;
import bridge.elements.VariableSymbol;
import bridge.model.Sequence;
import bridge.types.ArrayMirror;
import bridge.types.ErrorMirror;
import bridge.types.NoMirror;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;

/** Prints a declaration without its code, laid out as by javac's {@code printElements}. */
final class Outliner {
    private final ElementUtilities elements;
    private final StringBuilder out = new StringBuilder();
    private int depth;

    Outliner(ElementUtilities elements) {
        this.elements = elements;
    }

    String outline(Symbol element) {
        print(element);
        return out.toString().replace("\n", System.lineSeparator());
    }

    private void print(Symbol element) {
        if (element instanceof ClassSymbol type) {
            type(type);
        } else if (element instanceof MethodSymbol method) {
            method(method);
        } else if (element instanceof VariableSymbol variable && !(element instanceof ComponentSymbol)) {
            variable(variable);
        } else if (element instanceof ModuleSymbol module) {
            module(module);
        } else if (element instanceof PackageSymbol named) {
            preamble(named);
            out.append(named.isUnnamed() ? "// Unnamed package" : "package " + named + ";").append('\n');
        } else if (element instanceof TypeParameterSymbol) {
            out.append(element);
        }
    }

    private StringBuilder indented() {
        return out.append("  ".repeat(depth));
    }

    /** The comment, the annotations and the modifiers. */
    private void preamble(Symbol element) {
        String comment = elements.getDocComment(element);
        if (comment != null) {
            indented().append("/**\n");
            comment.lines().filter(line -> !line.isEmpty()).forEach(line -> indented().append(" *" + line + "\n"));
            indented().append(" */\n");
        }
        for (AnnotationUse use : element.getAnnotationMirrors()) {
            for (Object shown : use.isImplicitContainer() ? use.values().get("value").parts() : List.of(use)) {
                indented().append(shown).append('\n');
            }
        }
        indented().append(modifiers(element));
    }

    private static String modifiers(Symbol element) {
        Set<Modifier> shown = new LinkedHashSet<>(element.getModifiers());
        if (element.getKind() == ElementKind.ENUM_CONSTANT) {
            return "";
        } else if (element instanceof ClassSymbol && element.getKind() != ElementKind.CLASS) {
            shown.removeAll(List.of(Modifier.ABSTRACT, Modifier.FINAL));
            shown.removeIf(modifier -> modifier == Modifier.SEALED && element.is(Flags.ENUM));
        } else if (!(element instanceof ClassSymbol) && element.getEnclosingElement() instanceof ClassSymbol owner
                && owner.is(Flags.INTERFACE)) {
            shown.removeAll(List.of(Modifier.PUBLIC, Modifier.ABSTRACT, Modifier.STATIC, Modifier.FINAL));
        }
        return shown.isEmpty() ? "" : Sequence.join(" ", shown) + " ";
    }

    private static String annotationsInLine(Symbol element) {
        return element.getAnnotationMirrors().isEmpty() ? "" : Sequence.join(" ", element.getAnnotationMirrors()) + " ";
    }

    private static String typeParameters(List<TypeParameterSymbol> parameters, String after) {
        var text = new StringJoiner(", ", "<", ">" + after).setEmptyValue("");
        for (TypeParameterSymbol parameter : parameters) {
            String bounds = Sequence.join(" & ", parameter.getBounds());
            boolean isImplied = bounds.equals("java.lang.Object")
                    || parameter.getBounds().get(0) instanceof ErrorMirror;
            text.add(annotationsInLine(parameter) + parameter + (isImplied ? "" : " extends " + bounds));
        }
        return text.toString();
    }

    private void type(ClassSymbol type) {
        if (type.getEnclosingElement() instanceof PackageSymbol around && !around.isUnnamed()) {
            out.append("package ").append(around).append(";\n");
        }
        out.append('\n');
        preamble(type);
        out.append(type.is(Flags.ANNOTATION) ? "@interface" : type.getKind().name().toLowerCase(Locale.ROOT));
        out.append(' ').append(type.name()).append(typeParameters(type.getTypeParameters(), ""));
        if (type.is(Flags.RECORD)) {
            out.append(type.getRecordComponents().stream().map(Symbol.class::cast)
                    .map(part -> annotationsInLine(part) + part.asType() + " " + part)
                    .collect(java.util.stream.Collectors.joining(", ", "(", ")")));
        }
        supertypes(type);
        out.append(" {\n");
        depth++;
        members(type);
        depth--;
        indented().append("}\n");
    }

    private void supertypes(ClassSymbol type) {
        if (type.getKind() == ElementKind.CLASS && type.inheritsFrom() != null
                && type.inheritsFrom().getSuperclass() != NoMirror.NONE) {
            out.append(" extends ").append(type.getSuperclass());
        }
        if (!type.is(Flags.ANNOTATION) && !type.getInterfaces().isEmpty()) {
            out.append(type.is(Flags.INTERFACE) ? " extends " : " implements ");
            out.append(Sequence.join(", ", type.getInterfaces()));
        }
        if (!type.is(Flags.ENUM) && !type.getPermittedSubclasses().isEmpty()) {
            out.append(" permits ").append(Sequence.join(", ", type.getPermittedSubclasses()));
        }
    }

    private void members(ClassSymbol type) {
        List<Symbol> others = new ArrayList<>(type.getEnclosedElements());
        List<Symbol> constants =
                others.stream().filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT).toList();
        others.removeAll(constants);
        others.removeIf(member -> type.is(Flags.RECORD) && member.is(Flags.IMPLICIT));
        for (Symbol constant : constants) {
            out.append(constant == constants.get(0) ? "\n" : "");
            preamble(constant);
            out.append(constant).append(constant == constants.get(constants.size() - 1) ? ";\n\n" : ",\n");
        }
        others.forEach(this::print);
    }

    private void variable(VariableSymbol variable) {
        preamble(variable);
        if (variable.getKind() == ElementKind.ENUM_CONSTANT) {
            out.append(variable).append(",\n");
            return;
        }
        Object value = variable.getConstantValue();
        out.append(variable.asType()).append(' ').append(variable);
        out.append(value == null ? "" : " = " + Literals.of(value)).append(";\n");
    }

    private void method(MethodSymbol method) {
        if (method.getKind() == ElementKind.STATIC_INIT) {
            return;
        }
        out.append('\n');
        preamble(method);
        out.append(typeParameters(method.getTypeParameters(), " "));
        out.append(method.getKind() == ElementKind.CONSTRUCTOR
                ? method.getEnclosingElement().name() : method.getReturnType() + " " + method.name());
        if (method.is(Flags.COMPACT_CONSTRUCTOR)) {
            out.append(" {} /* compact constructor */ ;\n");
            return;
        }
        String nextLine = "\n" + "  ".repeat(depth + 1);
        var parameters = new StringJoiner("," + nextLine, "(", ")");
        for (VariableSymbol parameter : method.getParameters()) {
            boolean isLast = parameter == method.getParameters().get(method.getParameters().size() - 1);
            String type = isLast && method.isVarArgs() && parameter.asType() instanceof ArrayMirror array
                    ? array.getComponentType() + "..." : parameter.asType().toString();
            parameters.add(annotationsInLine(parameter) + modifiers(parameter) + type + " " + parameter);
        }
        out.append(parameters).append(method.getDefaultValue() == null ? "" : " default " + method.getDefaultValue());
        if (!method.getThrownTypes().isEmpty()) {
            out.append(" throws ").append(Sequence.join(", " + nextLine, method.getThrownTypes()));
        }
        out.append(";\n");
    }

    private void module(ModuleSymbol module) {
        preamble(module);
        if (module.isUnnamed()) {
            out.append("// Unnamed module\n");
            return;
        }
        out.append(module.isOpen() ? "open " : "").append("module ").append(module).append(" {\n");
        for (ModuleElement.Directive directive : module.getDirectives()) {
            out.append("  ").append(directive.getKind().name().toLowerCase(Locale.ROOT)).append(' ');
            out.append(operands(directive)).append(";\n");
        }
        out.append("}\n");
    }

    private static String operands(ModuleElement.Directive directive) {
        if (directive instanceof ModuleElement.RequiresDirective requires) {
            return (requires.isStatic() ? "static " : "") + (requires.isTransitive() ? "transitive " : "")
                    + requires.getDependency();
        } else if (directive instanceof ModuleElement.ExportsDirective exports) {
            return exports.getPackage() + list(" to ", exports.getTargetModules());
        } else if (directive instanceof ModuleElement.OpensDirective opens) {
            return opens.getPackage() + list(" to ", opens.getTargetModules());
        } else if (directive instanceof ModuleElement.ProvidesDirective provides) {
            return provides.getService() + list(" with ", provides.getImplementations());
        }
        return ((ModuleElement.UsesDirective) directive).getService().toString();
    }

    private static String list(String word, List<?> items) {
        return items == null ? "" : word + Sequence.join(", ", items);
    }
}
