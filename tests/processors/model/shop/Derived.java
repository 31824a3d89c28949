package shop;

import java.util.*;

@Tag("own")
public final class Derived extends Base<Integer, String> implements Base.Action<List<Integer>> {
    static int hidden;

    @Override public <A extends Integer, B extends List<A> & RandomAccess> A pick(B from, String[] other) { return null; }
    @Override public int compareTo(Base<Integer, ?> other) { return 0; }
    static void still(int number) {}
    void quick() {}
    public ArrayList<Integer> value() { return null; }
    public Object generic(Object x, List r) { return x; }
    class Nested {}
}

abstract class Raw extends Base {}

strictfp interface Marker extends Comparable<String>, Cloneable {}
