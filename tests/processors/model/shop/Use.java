package shop;

import java.lang.annotation.*;

@Target(ElementType.TYPE_USE)
@Repeatable(Use.Many.class)
public @interface Use {
    int value() default 0;

    @Target(ElementType.TYPE_USE)
    @interface Many {
        Use[] value();
    }

    @Target({ElementType.TYPE_USE, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
    @Retention(RetentionPolicy.RUNTIME)
    @interface Both {}

    @Target(ElementType.RECORD_COMPONENT)
    @interface OnComponent {}

    @Target(ElementType.METHOD)
    @interface OnMethod {}

    @Target(ElementType.TYPE_PARAMETER)
    @Retention(RetentionPolicy.SOURCE)
    @interface OnVariable {}
}
