import java.util.*;
import java.util.function.*;

class Unchecked<T> {
    T item;
    int size;
    List<String> names = new ArrayList();

    Unchecked(T item) {}

    static void take(int count, List<String> names) {}

    static <E> E first(List<E> list) { return null; }

    static List raw() { return null; }

    static <E> void many(E... all) {}

    @SafeVarargs
    static <E> void safely(E... all) {}

    static void reifiable(List<?>... all) {}

    List<String> conversions(List raw, List[] raws, List<List> lists) {
        List<String> names = raw;
        List<?> anything = raw;
        List<String>[] arrays = raws;
        names = raw();
        names = first(lists);
        names = size > 0 ? raw : names;
        Supplier<List<String>> later = () -> raw;
        Supplier<List<String>> referred = Unchecked::raw;
        for (List<String> each : lists) {}
        return raw;
    }

    void calls(List raw, Unchecked other, List<String> names) {
        take(1,
            raw);
        first(raw);
        new ArrayList<String>(raw);
        new ArrayList<>(raw);
        raw.add("text");
        raw.size();
        raw.get(0);
        new Unchecked("text");
        other.item = "text";
        other.size = 1;
        Object read = other.item;
        many(names, names);
        many("text");
        many(item);
        safely(names, names);
        Arrays.asList(names);
        Consumer<String> add = raw::add;
    }

    @SuppressWarnings("rawtypes")
    void casts(Object value, List<String> names, List<?> anything, List raw, Number number) {
        value = (T) value;
        value = (T[]) value;
        value = (List<String>) value;
        value = (List<?>) value;
        value = (List) value;
        value = (ArrayList<String>) names;
        value = (Collection<String>) names;
        value = (List<String>) anything;
        value = (List<String>) raw;
        value = (List<? extends Object>) value;
        value = (Comparable<String>) number;
        value = (T) null;
        value = (T) item;
    }

    @SuppressWarnings("unchecked")
    T suppressed(List raw) {
        raw.add(1);
        return (T) raw;
    }

    void locally(Object value) {
        @SuppressWarnings("unchecked")
        T quiet = (T) value;
        T loud = (T) value;
    }

    interface Source {
        List<String> names();
    }

    static class RawSource implements Source {
        public List names() { return null; }
    }

    static class RawChild extends Unchecked {
        RawChild() {
            super(1);
        }
    }
}
