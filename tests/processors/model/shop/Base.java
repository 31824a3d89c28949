package shop;

import java.io.*;
import java.util.*;

/**
 * A base.
 *
 *   <p>Indented \u00e9 \\u0041.
   no star
 ** two stars
 *
 * @param <T> what it holds
 */
@Tag("a")
@Kept(text = "x", number = 1, type = String.class, tags = {@Tag("p"), @Tag("q")}, kinds = {})
@Tag("b")
public abstract class Base<T extends Number & Comparable<T>, @Use.OnVariable U>
        extends other.Root<List<T>> implements Serializable, Comparable<Base<T, ?>> {
    /** One line. */
    public static final String NAME = "na" + 1, OTHER = null;
    /**No space*/
    protected final char letter = 'x';
    /***/
    static final boolean YES = 1 < 2;
    /*** Stars ***/
    static final byte SMALL = 1;
    static final long LARGE = 1;
    static final float SINGLE = 1;
    /**

    */
    private transient volatile T[] items[];
    static {}
    /// Markdown.
    ///
    ///     code
    ///  more
    protected Map<? super T, ? extends List<?>> hidden;

    /** @deprecated by tag */
    Base() {}

    /**	Tab
	 *	more
     * last */
    public class Inner<V extends U> {
        public Inner(@Use Base<T, U> Base.this, V first) {}

        class Deeper {}

        V get(Base<T, U>.@Use(2) Inner<V> this) { return null; }
    }

    @Deprecated(since = "1")
    protected <E extends Exception> Base(final T first, @Tag("rest") U... rest) throws E, IOException {}

    {}

    private static class Nested {}

    public abstract <A extends T, B extends List<A> & RandomAccess> A pick(B from, U[] other);

    static void still(@Deprecated int number) {}

    synchronized native void quick();

    public List<T> value() { return null; }

    Base<Integer, String>.Inner<String>.Deeper deep;
    @SuppressWarnings({"rawtypes", "unused"}) Base.Inner raw;
    Base<?, ? extends CharSequence> wild;
    Enum<?> any;
    Base<? extends Serializable, ? super Integer> mixed;

    interface Action<X> {
        int COUNT = 1;

        void run(X x) throws Exception;

        boolean equals(Object other);

        default void twice() {}

        static void make() {}

        private void help() {}

        class InInterface {}
    }
}
