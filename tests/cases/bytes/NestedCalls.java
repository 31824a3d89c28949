import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Generic calls that javac accepts by rules of its own. The types of the variables show how. */
abstract class NestedCalls {
    abstract <T> List<? extends T> producer(T value);
    abstract <T> List<? super T> consumer(T value);
    abstract <T> Map<T, ? extends Number> numbers(T key);

    abstract <T> List<T> add(List<T> list, T value);
    abstract <T> List<T> copy(List<T> list);
    abstract <K, V> List<V> put(Map<K, V> map, V value);

    void capturedResultBecomesItsUpperBound(Number number, Integer integer) {
        var same = add(producer(integer), integer);
        var wider = add(producer(number), integer);
        var top = add(consumer(integer), number);
        var captured = add(consumer(number), integer);
        var declared = put(numbers(""), integer);
        List<Integer> exact = copy(producer(integer));
        System.out.println(List.of(same, wider, top, captured, declared, exact));
    }

    abstract <T> List<T> sorted(Comparator<T> order);

    <T extends Comparable<T>> List<T> operandWithoutSay(boolean ascending) {
        return sorted(ascending ? Comparable::compareTo : Comparator.reverseOrder());
    }

    abstract <T> void submit(Callable<T> task);
    abstract <T> void submit(Supplier<? extends T> task);

    void capturedResultIsNotMoreSpecific() {
        submit(() -> "");
    }
}
// since: 11
