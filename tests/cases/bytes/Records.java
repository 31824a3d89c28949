import java.lang.annotation.*;
import java.util.*;

public class Records {
    @Retention(RetentionPolicy.RUNTIME) @interface Anywhere {}
    @Target(ElementType.METHOD) @interface OnMethod {}
    @Target(ElementType.TYPE_USE) @interface OnType {}
    record Plain(@Anywhere int a, @OnMethod @OnType String b, List<@OnType String>... rest) {}
    record Compact<T>(
            @Anywhere T value,
            @Deprecated long n) implements Comparable<Compact<T>> {
        static int count;
        Compact {
            count++;
        }
        Compact(T value) { this(value, 0); }
        public int compareTo(Compact<T> other) { return 0; }
        @Override public long n() { return n; }
    }
    record Canonical(int a) {
        void before() { Runnable r = () -> {}; }
        Canonical(final int a) { this.a = a; }
        public String toString() { return ""; }
    }
    sealed interface Tree permits Leaf, Node {}
    record Leaf() implements Tree {}
    non-sealed interface Node extends Tree {}
    void local(int n) {
        record Local(int x) { static Local of() { return new Local(1); } }
        enum Colour { RED { }, GREEN }
        interface Task { default void run() { assert false; } }
        switch (Colour.RED) { case RED -> Local.of(); default -> {} }
    }
}
// since: 17
