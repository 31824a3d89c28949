import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

@SuppressWarnings("all")
/** @deprecated javac reads this comment although a modifier comes before it. */
class Declarators {
    @Target(ElementType.TYPE_USE)
    @interface Marked {}

    int bracketsAfterParameters() @Marked [] {
        String names @Marked [] = new String @Marked [] { "a" };
        return new int[names.length];
    }
}
