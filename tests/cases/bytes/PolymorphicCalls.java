import java.lang.invoke.*;

public class PolymorphicCalls {
    static VarHandle variable;
    static MethodHandle method;
    static <T> void all(Object o, long n, java.util.List<T> list, T t) throws Throwable {
        variable.compareAndSet(o, n, n);
        variable.compareAndSet(o, n, n);
        boolean b = variable.compareAndSet(o, n, n);
        if (variable.compareAndSet(o, n, n)) return;
        variable.weakCompareAndSet(o, list);
        b = variable.weakCompareAndSet(o, list);
        variable.weakCompareAndSet(o, list);
        variable.set(o, t);
        
        method.invoke(null, 1);
        o = method.invoke(null, 1);
        o = (Object) method.invoke(null, 1);
        n = (int) (method.invokeExact(list));
        list = (java.util.List<T>) method.invokeExact(list);
        
        Runnable r = variable::set;
    }

    interface Source<T> { T get() throws Throwable; }
    interface Mapping<T> { Object apply(T value) throws Throwable; }
    static <T> void take(Source<T> source) {}

    static <A, B> void references() throws Throwable {
        take(method::invoke);
        take(method::invoke);
        Source<Object> first = method::invoke, again = method::invoke;
        Source<A> a = method::invoke, sameA = method::invoke;
        Source<B> b = method::invoke;
        Mapping<A> fromA = method::invoke;
        Mapping<B> fromB = method::invoke;
        Object called = method.invoke();
    }
}
// since: 11
