package shop;

import java.lang.annotation.*;

@Inherited
@Retention(RetentionPolicy.RUNTIME)
public @interface Kept {
    int LIMIT = 3;

    boolean flag() default true;
    byte small() default -1;
    short medium() default 2;
    char letter() default '\'';
    int number() default LIMIT + 1;
    long large() default 5;
    float single() default 1 / 0f;
    double twice() default 1e-7;
    String text() default "a\n\"é'";
    Class<?> type() default int[].class;
    Class<?>[] types() default {void.class, java.util.Map.Entry.class};
    ElementType kind() default ElementType.FIELD;
    ElementType[] kinds() default ElementType.TYPE;
    Tag tag() default @Tag("inner");
    Tag[] tags() default {};
    int[] numbers() default {1, 2};
    byte[] bytes() default 1;
    char[] letters() default {'a', '"'};
    long[] larges() default {1, 2};
    String[] texts() default "one";
}
