package bridge.annotations;

import bridge.channel.Place;
import bridge.elements.ClassSymbol;
import bridge.elements.Declaration;
import bridge.elements.Flags;
import bridge.elements.Symbol;
import bridge.elements.VariableSymbol;
import bridge.model.Sequence;
import bridge.types.Mirror;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.AnnotationValueVisitor;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/** The value of an annotation's element. */
public class Value implements AnnotationValue {
    private static final String ERROR = "<error>";

    private final Place place;
    private final Object content;

    /** {@code content} is a constant, a type, a list of values, or one of the records below. */
    public Value(Place place, Object content) {
        this.place = place;
        this.content = content;
    }

    public Place place() {
        return place;
    }

    public Object content() {
        return content;
    }

    /** The components of an array; else none. */
    @SuppressWarnings("unchecked")
    public List<Value> parts() {
        return content instanceof List ? (List<Value>) content : List.of();
    }

    @Override
    public Object getValue() {
        if (content instanceof EnumConstant constant) {
            return constant.element();
        }
        return content instanceof Erroneous ? ERROR : content();
    }

    @Override
    public <R, P> R accept(AnnotationValueVisitor<R, P> visitor, P parameter) {
        Object value = getValue();
        if (value instanceof String text) {
            return visitor.visitString(text, parameter);
        } else if (value instanceof TypeMirror type) {
            return visitor.visitType(type, parameter);
        } else if (value instanceof VariableElement constant) {
            return visitor.visitEnumConstant(constant, parameter);
        } else if (value instanceof AnnotationMirror annotation) {
            return visitor.visitAnnotation(annotation, parameter);
        } else if (value instanceof List) {
            return visitor.visitArray(parts(), parameter);
        }
        return acceptPrimitive(visitor, parameter);
    }

    private <R, P> R acceptPrimitive(AnnotationValueVisitor<R, P> visitor, P parameter) {
        return switch (content.getClass().getName()) {
            case "java.lang.Boolean" -> visitor.visitBoolean((Boolean) content, parameter);
            case "java.lang.Byte" -> visitor.visitByte((Byte) content, parameter);
            case "java.lang.Short" -> visitor.visitShort((Short) content, parameter);
            case "java.lang.Character" -> visitor.visitChar((Character) content, parameter);
            case "java.lang.Integer" -> visitor.visitInt((Integer) content, parameter);
            case "java.lang.Long" -> visitor.visitLong((Long) content, parameter);
            case "java.lang.Float" -> visitor.visitFloat((Float) content, parameter);
            default -> visitor.visitDouble((Double) content, parameter);
        };
    }

    @Override
    public String toString() {
        if (content instanceof EnumConstant constant) {
            return constant.name;
        } else if (content instanceof List) {
            return "{" + Sequence.join(", ", parts()) + "}";
        } else if (content instanceof TypeMirror) {
            return content + ".class";
        } else if (content instanceof Erroneous) {
            return ERROR;
        } else if (content instanceof Short) {
            return content.toString();
        }
        return Literals.of(content);
    }

    /** A class file may name one that its enum no longer has. */
    public record EnumConstant(ClassSymbol type, String name) {
        VariableElement element() {
            for (Symbol member : type.getEnclosedElements()) {
                if (member instanceof VariableSymbol field && field.name().equals(name)) {
                    return field;
                }
            }
            return new VariableSymbol(type, name, Flags.ENUM, Declaration.NONE, type.rawType());
        }
    }

    /** {@code literal} is the type in a class literal that does not resolve; else null. */
    public record Erroneous(Mirror literal) {
    }
}
