package bridge.model;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.StringJoiner;

/** A list that prints as javac's do, with bare commas: processors paste that into code. */
public final class Sequence<T> extends AbstractList<T> implements RandomAccess {
    private static final Sequence<?> EMPTY = new Sequence<>(List.of());

    private final List<? extends T> items;

    public Sequence(List<? extends T> items) {
        this.items = items;
    }

    public static <T> List<T> of(List<? extends T> items) {
        return items.isEmpty() ? empty() : new Sequence<>(items);
    }

    @SuppressWarnings("unchecked")
    public static <T> List<T> empty() {
        return (List<T>) EMPTY;
    }

    public static String join(String separator, Iterable<?> items) {
        var text = new StringJoiner(separator);
        for (Object item : items) {
            text.add(item.toString());
        }
        return text.toString();
    }

    @Override
    public T get(int index) {
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }

    @Override
    public String toString() {
        return join(",", items);
    }
}
