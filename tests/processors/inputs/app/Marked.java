package app;

/** Doc. */
@Mark({1, 2 + 3})
@Deprecated
public abstract class Marked<@Mark T> {
    @Mark(value = 4, name = "a" + 1, type = String.class)
    private static int first, second[];

    @Mark(5) @Mark(name = "six")
    public <U> void method(@Mark final U parameter) {}

    enum Kind { @Mark ONE, TWO {} }

    record Pair(@Mark int left) {}

    @Mark.Many(@Mark(7))
    record Compact(int part) {
        Compact {}
    }
}
