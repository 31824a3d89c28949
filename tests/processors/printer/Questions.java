package printer;

import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Asks what does not depend on the sources: names, constants, and types that are put together. */
final class Questions {
    private static final List<String> NAMES = List.of("java.util.Map.Entry", "java.util.Map$Entry", "java.util",
            "no.such", "java.util.", "int", "java.lang.String[]", "String", "jdk.internal.misc.Unsafe",
            "jdk.internal.misc", "java.util.HashMap.Entry", "java.sql", "java.util.List<E>", "java/util/List");
    private static final List<Object> CONSTANTS = List.of((byte) -1, (short) 2, 'a', '\'', '"', '\u00e9', '\0', 3, -4L,
            1.5f, Float.NaN, Float.NEGATIVE_INFINITY, 1e100, Double.POSITIVE_INFINITY, -0.0, true,
            "a\"'\\\t\n\b\f\r\u007f\ud800", List.of());

    private final Lines lines;
    private final Elements elements;
    private final Types types;

    Questions(Lines lines, ProcessingEnvironment environment) {
        this.lines = lines;
        elements = environment.getElementUtils();
        types = environment.getTypeUtils();
    }

    void askAll() {
        NAMES.forEach(name -> lines.inside("name " + name, () -> lookUp(name)));
        CONSTANTS.forEach(value -> lines.say("constant", () -> elements.getConstantExpression(value)));
        for (TypeKind kind : TypeKind.values()) {
            lines.say("primitive " + kind, () -> types.getPrimitiveType(kind));
            lines.say("no type " + kind, () -> types.getNoType(kind));
        }
        lines.say("names", () -> elements.getName("a").equals(elements.getName(new StringBuilder("a"))));
        declaredTypes();
    }

    private void lookUp(String name) {
        lines.say("class", () -> elements.getTypeElement(name));
        lines.say("classes", () -> elements.getAllTypeElements(name));
        lines.say("package", () -> elements.getPackageElement(name));
        lines.say("module", () -> elements.getModuleElement(name));
        var sql = elements.getModuleElement("java.sql");
        if (sql != null) {
            lines.say("class from java.sql", () -> elements.getTypeElement(sql, name));
            lines.say("package from java.sql", () -> elements.getPackageElement(sql, name));
        }
    }

    private void declaredTypes() {
        TypeElement list = elements.getTypeElement("java.util.ArrayList");
        TypeElement inner = elements.getTypeElement("java.util.AbstractList.Itr");
        TypeMirror string = elements.getTypeElement("java.lang.String").asType();
        TypeMirror any = types.getWildcardType(null, null);
        TypeMirror number = types.getPrimitiveType(TypeKind.INT);
        var printer = new TypePrinter(lines, types, new AnnotationPrinter(lines, elements));
        List.of(types.getNullType(), types.getNoType(TypeKind.VOID), types.getNoType(TypeKind.NONE), number,
                elements.getTypeElement("java.lang.Long").asType(), types.getArrayType(number),
                types.getArrayType(string)).forEach(type -> printer.print("made", type));
        lines.say("both bounds", () -> types.getWildcardType(string, string));
        lines.say("too many", () -> types.getDeclaredType(list, string, string));
        lines.say("primitive", () -> types.getDeclaredType(list, number));
        for (DeclaredType site : List.of(types.getDeclaredType(list), types.getDeclaredType(list, string),
                types.getDeclaredType(list, any), types.getDeclaredType(list, types.getWildcardType(string, null)),
                types.getDeclaredType(list, types.getWildcardType(null, string)))) {
            printer.print("made", site);
            lines.say("foreign", () -> types.asMemberOf(site, types.asElement(string).getEnclosedElements().get(0)));
            if (inner != null) {
                lines.say("inner", () -> types.getDeclaredType(site, inner));
            }
            for (var member : elements.getAllMembers(list)) {
                lines.say("as member " + member, () -> types.asMemberOf(site, member));
            }
        }
    }
}
