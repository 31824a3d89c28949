package lib;

import java.io.Serializable;
import java.util.List;

/** What the generated classes inherit. It is in another package, so they may need accessors. */
public class Base {
    public enum Color { RED, GREEN, BLUE }
    public interface Step { int apply(int value); }
    public interface SavedStep extends Step, Serializable {}
    public interface Maker<T> { T make(); }
    public interface Mapper<A, B> extends Serializable { B map(A value); }
    public interface TextMaker extends Maker<String> { String make(); }
    public interface Marker {}
    public interface Resource extends AutoCloseable { void close(); }
    public static class Cell<T> { public T value; public T get() { return value; } }

    public int i;
    public long l;
    public boolean z;
    public String s;
    public Object o;
    public Color color;
    public int[] ints;
    public Integer[] boxes;
    public String[] texts;
    public List<Integer> list;
    public Cell<Integer> cell;
    public Cell<String> textCell;
    public Resource resource;

    protected int guardedInt;
    protected Integer guardedBox;
    protected String guardedText;
    protected static Short guardedShort;

    protected int guarded(int value) { return value; }
    protected static int guardedStatic(int value) { return value; }
    public static int sum(int... values) { return 0; }
    public static <T> T same(T value) { return value; }
    public static void use(Object value) {}
    public static void use(int first, Object second) {}
}
