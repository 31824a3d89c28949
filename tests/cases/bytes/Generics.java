import java.io.Serializable;
import java.util.*;
import java.util.function.*;

public class Generics<T extends Number & Comparable<T>> {
    T value;
    T[] values;
    static class Box<U> { U item; U get() { return item; } }
    class Inner<V extends T> { class Deeper { V deep; } }
    Inner<T>.Deeper deeper;
    interface Text { CharSequence get(); }
    interface Narrow extends Text, Supplier<String> { String get(); }
    interface WithDefault extends Supplier<String> { default String get() { return ""; } }
    interface Both<U> { void accept(U u); }
    interface Strings { void accept(String s); }
    interface Merged extends Both<String>, Strings {}
    sealed interface Result<U> {}
    record Ok<U>(U value) implements Result<U>, Supplier<U> { public U get() { return value; } }
    record Name(String get) implements Result<String>, Supplier<String> {}
    enum Kind implements Supplier<Kind> { A { public Kind get() { return A; } } }

    <E extends Exception> int all(Box<String> box, Box<int[]> ints, Box<? extends List<T>> wild,
            Box<Integer> count, Box<Boolean> flag, Box<E> error, Box<Kind> kind) throws E {
        box.get();
        Object o = box.get();
        o = box.item + box.get();
        int n = ints.get().length + ints.item[0] + wild.get().get(0).intValue();
        n += value.compareTo(values[0]) + count.get() * -count.item;
        count.item++;
        count.item += n;
        o = flag.get() ? box.get() : count.get();
        long widened = (long) count.get() + (int) o + (Integer) o;
        synchronized (box.get()) { for (T each : wild.item) value = each; }
        switch (kind.get()) { case A -> n++; }
        switch (box.get()) { case "" -> n++; default -> {} }
        if (box.get() instanceof String s && count.get() == n || box.get() == o) throw error.get();
        var mixed = n > 0 ? 1 : "";
        var list = List.of(1, 2.0);
        n = mixed.hashCode() + list.get(0).intValue();
        Narrow narrow = () -> "";
        Merged merged = s -> {};
        Function<T, Integer> f = T::intValue;
        IntSupplier g = value::intValue;
        Supplier<Object> h = super::toString;
        Comparator<T> c = (Comparator<T> & Serializable) Comparable::compareTo;
        return new Box<>() { int extra = 1; }.extra;
    }
    static <U extends Cloneable & Runnable> Runnable second(U both) { return both::run; }
    static <U> String describe(Result<U> result) {
        return switch (result) {
            case Ok<U>(U value) -> value.toString();
            case Name(var text) -> text;
        };
    }
}
// since: 21
