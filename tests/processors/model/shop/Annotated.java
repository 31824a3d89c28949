package shop;

import java.io.*;
import java.util.*;

@Use(9)
public abstract class Annotated<@Use(1) T extends @Use(2) Object & @Use(3) Comparable<@Use(4) T>, @Use.Both S>
        extends @Use(5) AbstractList<@Use(6) T> implements @Use(7) Serializable {
    @Use String plain;
    @Use.Both @Tag("f") int primitive;
    @Use(1) @Use(2) String repeated;
    @Use(1) String @Use(2) [] @Use(3) [] grid;
    @Use(1) int[] @Use(2) [] numbers @Use(3) [];
    Map.@Use Entry<@Use(1) String, @Use(2) ? extends @Use(3) List<@Use(4) ?>> entry;
    @Use(1) Annotated<T, S>.@Use(2) Inner inner;
    @Use Inner simple;
    @Use T variable;
    List<@Use.Both S> list;

    class Inner {}

    @Use Annotated(@Use.Both String @Use(1) ... rest) {}

    @Use.Both abstract <@Use(1) X extends @Use(2) Exception> String method(
            @Use(3) Annotated<T, S> this, @Use(4) S s, @Use.Both List<? super @Use(5) T> list)
            throws @Use(6) X, @Use(7) IOException;

    abstract @Use T bare(@Use(1) T[] all);

    abstract static class Below extends Annotated<@Use(8) String, @Use(9) Long> {}
}
