package app;

import gen.Later;
import gen.Made;

@Mark(Later.N)
public class Needy extends Made<String> {
    static final int TWICE = 2 * Later.N;

    gen.Made<Later> made = new Made<>();
}
