package value;

import com.google.auto.value.AutoValue;
import com.google.auto.value.extension.memoized.Memoized;
import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.Map;
import java.util.Optional;

/** Uses builders, generics, inherited properties, an extension and type annotations. */
@AutoValue
public abstract class Animal<T extends Comparable<T> & Serializable> implements Named<T>, Serializable {
    private static final long serialVersionUID = 7;

    @Target(ElementType.TYPE_USE)
    public @interface Nullable {}

    public abstract int legs();

    @SuppressWarnings("mutable")
    public abstract byte[] genome();

    public abstract @Nullable String nickname();

    public abstract Optional<Map.Entry<? extends T, @Nullable Double>> mark();

    @Deprecated
    public abstract ImmutableList<T> young();

    @Memoized
    public int weight() {
        return legs() * genome().length;
    }

    public abstract Builder<T> toBuilder();

    public static <T extends Comparable<T> & Serializable> Builder<T> builder() {
        return new AutoValue_Animal.Builder<T>().legs(4);
    }

    @AutoValue.Builder
    public abstract static class Builder<T extends Comparable<T> & Serializable> {
        public abstract Builder<T> name(T name);

        public abstract Builder<T> legs(int legs);

        public abstract Builder<T> genome(byte... genome);

        public abstract Builder<T> nickname(@Nullable String nickname);

        public abstract Builder<T> mark(Map.Entry<? extends T, @Nullable Double> mark);

        public abstract ImmutableList.Builder<T> youngBuilder();

        public abstract Animal<T> build();
    }
}

interface Named<N> {
    N name();
}
