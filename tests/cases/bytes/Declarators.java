import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.List;
import java.util.function.Supplier;

@SuppressWarnings("all")
/** @deprecated javac reads this comment although a modifier comes before it. */
class Declarators {
    @Target(ElementType.TYPE_USE)
    @interface Marked {}

    @Target({ElementType.TYPE_USE, ElementType.LOCAL_VARIABLE})
    @interface Local {}

    enum Constants { @Marked FIRST }

    record Box(String value) {}

    Object inferred(List<String> names, Object any) {
        names.forEach((@Marked var name) -> name.length());
        for (@Marked var name : names) name.length();
        try (@Local var stream = names.stream()) { stream.count(); }
        if (any instanceof Box(@Local var value)) return value;
        return (Supplier<Object>) @Marked Object::new;
    }

    int bracketsAfterParameters() @Marked [] {
        String names @Marked [] = new String @Marked [] { "a" };
        return new int[names.length];
    }
}
// since: 21
