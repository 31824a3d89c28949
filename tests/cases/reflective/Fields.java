import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;

// Fields that are misused through reflection, which a debugger does not see. `main` shows each.
public class Fields {
    public static void main(String[] args) {
        if (ScansFields.ALL.get(1) == null) System.out.println("early-read ScansFields.LAST");
        if (ScansMarked.ALL.get(0) == null) System.out.println("early-read ScansMarked.MARKED");
        if (SetsVariable.limit == 1) System.out.println("lost-write SetsVariable.limit");
    }
}

class ScansFields {
    static final Object FIRST = new Object();
    static final List<Object> ALL = new ArrayList<>();
    static {
        for (Field field : ScansFields.class.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) || field.getType() != Object.class) continue;
            try {
                ALL.add(field.get(null));
            } catch (IllegalAccessException e) {
                throw new AssertionError(e);
            }
        }
    }
    static final Object LAST = new Object();
}

class ScansMarked {
    @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
    @interface Listed {}
    static final List<Object> ALL = Arrays.stream(ScansMarked.class.getFields())
            .filter(field -> field.isAnnotationPresent(Listed.class))
            .sorted(Comparator.comparing(Field::getName)).map(ScansMarked::read).toList();
    public static final Object UNMARKED = new Object();
    @Listed public static final Object MARKED = new Object();
    static Object read(Field field) {
        try {
            return field.get(null);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}

class ScansNames {
    static final List<String> NAMES =
            Arrays.stream(ScansNames.class.getDeclaredFields()).map(Field::getName).toList();
    static int late = 1;
}

class SetsVariable {
    static {
        try {
            MethodHandles.lookup().findStaticVarHandle(SetsVariable.class, "limit", int.class).setVolatile(9);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
    static int limit = 1;
}
