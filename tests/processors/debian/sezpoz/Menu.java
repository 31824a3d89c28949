package sezpoz;

import java.lang.annotation.*;
import net.java.sezpoz.Indexable;

public class Menu {
    @Indexable(type = Runnable.class)
    @Retention(RetentionPolicy.SOURCE)
    @Target({ElementType.TYPE, ElementType.METHOD, ElementType.FIELD})
    public @interface Item {
        String label();

        int[] weights() default {};

        Class<?> owner() default Object.class;

        ElementType kind() default ElementType.TYPE;

        Deprecated age() default @Deprecated;
    }

    @Item(label = "open", weights = {1, 2}, owner = Menu.Open.class, age = @Deprecated(since = "2"))
    public static class Open implements Runnable {
        public void run() {}
    }

    @Item(label = "close", kind = ElementType.FIELD)
    public static final Runnable CLOSE = () -> {};

    @Item(label = "save")
    public static Runnable save() {
        return CLOSE;
    }
}
