package app;

import gen.*;
import java.util.List;
import none.Imported;

@Gone(1)
@Mark(value = {Later.N, 2}, type = Made.class, name = NOTHING)
abstract class Unknowns<T extends Later> implements Runnable, gen.Face, Comparable<Later> {
    static class Below extends Made<String> {}

    Later simple;
    Imported imported;
    gen.Later qualified;
    Later[] array;
    Made<String> generic;
    Made.Inner member;
    String.Missing ofKnown;
    List<? extends Later> argument;
    static final int N = Later.N;

    @Mark(type = Later[].class)
    abstract Later method(Made<Later> made) throws Failure;
}
