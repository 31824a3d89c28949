import java.io.Serializable;
import java.util.*;
import java.util.function.*;

public class SerializableLambdas<T> {
    interface Action extends Runnable, Serializable {}
    interface Marker {}
    static Action inStatic = () -> {};
    Action inField = () -> System.out.println(this);
    static { Action local = () -> {}; }
    { Action local = () -> {}; }
    SerializableLambdas(int n) { Action a = () -> System.out.println(n); }
    static Action plain() { return () -> {}; }
    static Runnable cast() { return (Runnable & Serializable) () -> {}; }
    static Runnable reversed() { return (Serializable & Marker & Runnable) () -> {}; }
    static Action captures(String s, long n) { return () -> System.out.println(s + n); }
    static Action list(List<String> s) { return () -> System.out.println(s); }
    static <U> Action generic(U u) { return () -> {}; }
    static <U extends Number & Comparable<U>> Action bounded(U u) throws Exception {
        return () -> System.out.println(u);
    }
    Action ofClass(T t) { return () -> System.out.println(t); }
    void nested(int a, int b) {
        Action outer = () -> {
            Action inner = () -> System.out.println(b + a);
            Action twin = () -> System.out.println(b + a);
        };
        Action bound = toString()::length;
        Action twice = String.valueOf(a)::length;
        Action made = Object::new;
        Action varargs = Arrays::asList;
        Supplier<Action> inPlain = () -> () -> {};
    }
}
