package app;

import java.lang.annotation.Repeatable;

@Repeatable(Mark.Many.class)
public @interface Mark {
    int[] value() default {};

    String name() default "none";

    Class<?> type() default Object.class;

    @interface Many {
        Mark[] value();
    }
}
