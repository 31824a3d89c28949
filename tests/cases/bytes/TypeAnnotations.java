import java.lang.annotation.*;
import java.util.*;
import java.util.function.*;

@Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
@interface A { int value() default 0; }
@Target(ElementType.TYPE_USE) @interface B {}

public class TypeAnnotations<@A(1) T extends @A(2) Object & @B Comparable<@A(3) T>>
        extends @A(4) ArrayList<@B T> implements @A(5) Cloneable {
    class Inner<U> { Inner(@A(6) TypeAnnotations<T> TypeAnnotations.this) {} }
    @A(7) Map<@A(8) ? extends @B String, @A(9) int @A(10) [] @B []> field = new @A(11) HashMap<>();
    static Object inStatic = (@A(12) Object) new @A(13) int @A(14) [1] @A(15) [];
    @A(16) TypeAnnotations<T>.@A(17) Inner<@A(18) String> inner;
    Map.@A(19) Entry<String, String> entry;
    @A(20) TypeAnnotations() {}
    <@A(21) U extends @A(22) List<@B U>> @A(23) String @A(24) [] method(
            @A(25) TypeAnnotations<T> this, @A(26) List<@A(27) U> a, @A(28) int @A(29) ... b)
            throws @A(30) Exception {
        @A(31) List<@A(32) String> local = Collections.<@A(33) String>emptyList();
        Collections.<@B List<@A String>>emptyList();
        Object o = (@A(34) Comparable<@B String> & @A(35) CharSequence) "";
        if (o instanceof @A(36) String) o = new @A(37) ArrayList<@A(38) String>();
        try (@A(39) AutoCloseable c = null) {
            for (@A(40) String s : local) o = s;
        } catch (@A(41) Error | @A(42) RuntimeException e) {
            o = new @A(43) String[] { };
        }
        Function<String, Object> f = (@A(44) String s) -> { @A(45) Object t = s; return t; };
        f = @A(46) String::length;
        Supplier<Object> g = @A(47) ArrayList<@A(48) String>::new;
        g = Collections::<@A(49) String>emptyList;
        return null;
    }
}
