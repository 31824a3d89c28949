package bridge.annotations;

import bridge.elements.MethodSymbol;
import bridge.elements.Symbol;
import bridge.model.Sequence;
import java.lang.annotation.Annotation;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.lang.annotation.IncompleteAnnotationException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.type.MirroredTypeException;
import javax.lang.model.type.MirroredTypesException;
import javax.lang.model.type.TypeMirror;

/** An annotation as an object. The classes that it names are not loaded: asking for one throws its mirror. */
final class AnnotationProxy implements InvocationHandler {
    /** In the hash code that {@link Annotation} specifies. */
    private static final int NAME_FACTOR = 127;

    private final Class<? extends Annotation> type;
    private final Map<String, Value> values = new LinkedHashMap<>();

    private AnnotationProxy(AnnotationUse use, Class<? extends Annotation> type) {
        this.type = type;
        // In the order in which javac prints them.
        List<Symbol> members = use.getAnnotationType().asElement().getEnclosedElements();
        for (int index = members.size() - 1; index >= 0; index--) {
            if (members.get(index) instanceof MethodSymbol element && element.getDefaultValue() != null) {
                values.put(element.name(), element.getDefaultValue());
            }
        }
        values.putAll(use.values());
    }

    static <A extends Annotation> A of(AnnotationUse use, Class<A> type) {
        Class<?>[] interfaces = {type};
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), interfaces, new AnnotationProxy(use, type)));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
        if (arguments != null) {
            return proxy == arguments[0] || isEqualTo(arguments[0]);
        }
        return switch (method.getName()) {
            case "annotationType" -> type;
            case "hashCode" -> hash();
            case "toString" -> "@" + type.getCanonicalName() + "(" + AnnotationUse.spell(values) + ")";
            default -> element(method);
        };
    }

    private Object element(Method method) {
        Value value = values.get(method.getName());
        if (value == null) {
            throw new IncompleteAnnotationException(type, method.getName());
        }
        if (method.getReturnType() == Class[].class) {
            List<TypeMirror> mirrors = new ArrayList<>();
            for (Value part : value.parts()) {
                mirrors.add(literal(part, method));
            }
            throw new MirroredTypesException(Sequence.of(mirrors));
        }
        return convert(value, method.getReturnType(), method);
    }

    private static TypeMirror literal(Value value, Method method) {
        Object content = value.content() instanceof Value.Erroneous wrong ? wrong.literal() : value.content();
        if (content instanceof TypeMirror mirror) {
            return mirror;
        }
        throw new AnnotationTypeMismatchException(method, value.toString());
    }

    private static Object convert(Value value, Class<?> wanted, Method method) {
        Object content = value.content();
        if (wanted == Class.class) {
            throw new MirroredTypeException(literal(value, method));
        } else if (wanted.isArray() && content instanceof List) {
            Object array = Array.newInstance(wanted.getComponentType(), value.parts().size());
            for (int index = 0; index < value.parts().size(); index++) {
                Array.set(array, index, convert(value.parts().get(index), wanted.getComponentType(), method));
            }
            return array;
        } else if (wanted.isEnum() && content instanceof Value.EnumConstant constant) {
            return enumConstant(wanted, constant.name());
        } else if (wanted.isAnnotation() && content instanceof AnnotationUse nested) {
            return of(nested, wanted.asSubclass(Annotation.class));
        } else if (java.lang.invoke.MethodType.methodType(wanted).wrap().returnType().isInstance(content)) {
            return content;
        }
        throw new AnnotationTypeMismatchException(method, value.toString());
    }

    private static Object enumConstant(Class<?> wanted, String name) {
        for (Object constant : wanted.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        throw new EnumConstantNotPresentException(wanted.asSubclass(Enum.class), name);
    }

    /** What is compared and hashed. For a class, that is the text of its literal. */
    private Object comparable(Method method) {
        Class<?> result = method.getReturnType();
        return result == Class.class || result == Class[].class
                ? String.valueOf(values.get(method.getName())) : element(method);
    }

    private List<Method> elements() {
        List<Method> all = new ArrayList<>();
        for (Method method : type.getDeclaredMethods()) {
            if (values.containsKey(method.getName())) {
                all.add(method);
            }
        }
        return all;
    }

    private boolean isEqualTo(Object other) throws ReflectiveOperationException {
        if (!type.isInstance(other)) {
            return false;
        }
        Object handler = Proxy.isProxyClass(other.getClass()) ? Proxy.getInvocationHandler(other) : null;
        for (Method method : elements()) {
            method.trySetAccessible();
            Object theirs = handler instanceof AnnotationProxy alike ? alike.comparable(method) : method.invoke(other);
            if (!Objects.deepEquals(comparable(method), theirs)) {
                return false;
            }
        }
        return true;
    }

    private int hash() {
        int ofNothing = Arrays.deepHashCode(new Object[1]);
        int sum = 0;
        for (Method method : elements()) {
            int ofValue = Arrays.deepHashCode(new Object[] {comparable(method)}) - ofNothing;
            sum += NAME_FACTOR * method.getName().hashCode() ^ ofValue;
        }
        return sum;
    }
}
