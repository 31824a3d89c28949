import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.List;

/** Each variable of a declaration has its own modifiers, and all share the type. */
public class TypeAnnotationsOnDeclarators {
    @Target(ElementType.TYPE_USE) @interface A {}
    @Target(ElementType.TYPE_USE) @interface B {}
    @Target(ElementType.TYPE_USE) @interface C {}

    class Inner {}

    void modifiersAndArguments() {
        @A List<@B String> first = null, second = (@C List<String>) null;
        @A @B int third = 0, fourth = 1;
        List<@A @B String> fifth = null, sixth = null;
        System.out.println();
    }

    void qualifiedTypes() {
        @A TypeAnnotationsOnDeclarators.@B Inner first = null, second = null;
        java.lang.@A String third = null, fourth = null;
        System.out.println();
    }

    void dimensions() {
        @A int @B [] first = null, second @C [] = null;
        int third @A [] = null, fourth @B [] = null;
        System.out.println();
    }

    void copiedCode() {
        try {
            for (@A int low = 0, high = 1; low < high; low++) {}
        } finally {
            @A List<@B String> first = null, second = null;
            System.out.println();
        }
    }

    public static void main(String[] args) {}
}
