package value;

import com.google.auto.value.AutoAnnotation;
import com.google.auto.value.AutoOneOf;
import com.google.auto.value.AutoValue;
import java.lang.annotation.RetentionPolicy;

final class Others {
    @interface Label {
        String[] value();

        long size() default 1L << 40;

        char letter() default '\n';

        Class<? extends Number> type() default Integer.class;

        RetentionPolicy policy() default RetentionPolicy.CLASS;
    }

    @AutoAnnotation
    static Label label(String[] value) {
        return new AutoAnnotation_Others_label(value);
    }

    enum Kind { TEXT, NUMBERS, NOTHING }

    @AutoOneOf(Kind.class)
    abstract static class Choice<N extends Number> {
        abstract Kind kind();

        abstract String text();

        abstract java.util.List<N> numbers();

        abstract void nothing();
    }

    /** Its property has a type that is generated in the same round, so it must wait for the next. */
    @AutoValue
    @AutoValue.CopyAnnotations
    @Label(value = {"a", "\"b\""}, letter = 'é', type = Long.class)
    abstract static class Waiting {
        abstract AutoValue_Early early();
    }
}

@AutoValue
abstract class Early {}
