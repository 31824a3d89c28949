import java.util.*;

class CastsAndCaptures {
    interface Chain<T, S extends Chain<T, S>> extends Iterable<T> {}
    interface Pairs<K, V> extends Chain<Map.Entry<K, V>, Pairs<K, V>> {}

    <K, V, L> Pairs<L, V> withSelfType(Pairs<K, V> pairs) { return (Pairs<L, V>) pairs; }

    <T, S extends Chain<T, S>> void follow(Chain<T, S> chain) {}

    void keepsDeclaredBound(Chain<String, ? extends Chain<String, ?>> chain) { follow(chain); }

    <T, C extends Comparator<? super T>> List<T> sortedBy(C order) { return null; }

    <T> List<T> capturesBoundAgain(List<? extends Comparator<? super T>> orders) {
        var inferred = List.of(orders.get(0), orders.get(1));
        return sortedBy(orders.get(0));
    }

    Comparable<Object> pastDeclaredBound(Enum<?> constant) { return (Comparable<Object>) constant; }

    <S extends String> String joined(List<? extends String> captured, List<S> bounded, String text) {
        text += captured.get(0);
        return text + captured.get(0) + bounded.get(0);
    }

    // To compare the arguments of every supertype, at every depth, would take exponential time.
    interface A<T, S extends A<?, S>> {}
    interface B<T, S extends B<?, S>> extends A<T, S> {}
    interface C<T, S extends C<?, S>> extends B<T, S> {}
    interface D<T, S extends D<?, S>> extends C<T, S> {}
    interface Many<T, S extends Many<?, S>> extends D<S, S>, Comparable<S> {}

    <T, U, S extends Many<?, S>, R extends Many<?, R>> Many<U, R> deep(Many<T, S> many) {
        return (Many<U, R>) many;
    }
}
// since: 11
