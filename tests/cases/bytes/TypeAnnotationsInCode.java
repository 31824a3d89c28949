import java.lang.annotation.*;
import java.util.List;

/** The order of the type annotations in a body, and the code that each refers to. */
class TypeAnnotationsInCode {
    @Target(ElementType.TYPE_USE)
    @Retention(RetentionPolicy.RUNTIME)
    @interface Seen { int value() default 0; }

    @Target(ElementType.TYPE_USE)
    @interface Unseen {}

    static class Bag {
        Bag(Object... items) {}
    }

    class Full extends Error {}

    class Empty extends Error {}

    { new @Seen(1) Object() {}; new @Seen(2) Object(); }

    Object field = new @Seen(3) Bag(new @Seen(4) Object()) {};

    TypeAnnotationsInCode() {
        @Seen(5) Object local = new @Seen(6) Object() {};
        local = new @Seen(7) Bag();
        local = new <@Seen(9) String>@Seen(10) Object();
        Runnable inLambda = () -> new @Seen(8) Object() {};
    }

    long casts(Object value, int number) {
        Object boxed = (@Seen int) number;
        return (@Seen Integer) value;
    }

    void severalOnOneType(boolean flag) {
        @Seen @Unseen List<@Seen @Unseen String> names;
        if (flag) {
            names = null;
            flag = false;
        } else {
            names = null;
        }
        flag = true;
    }

    void handlers(int number) {
        try {
            if (number > 0) return;
            number++;
        } catch (@Seen(1) Full | @Seen(2) TypeAnnotationsInCode.@Seen(3) Empty e) {
        } finally {
            number--;
        }
    }
}
