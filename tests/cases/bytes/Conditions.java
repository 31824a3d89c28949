/** Each form of condition: asked to jump when false, when true, and to give a value. */
class Conditions {
    final boolean yes = true, no = false;

    static native boolean test(String name);

    boolean operators(boolean a, boolean b, boolean c) {
        if (a && b || !c) test("and, or");
        do test("not"); while (!(a || b) && !!c);
        return a ? b && c : !(b || c);
    }

    /** The calls that a constant rules out add no strings to the constant pool. */
    boolean constants(boolean a) {
        if (a && false && test("after false")) test("never");
        if ((a || true) || test("after true")) test("always");
        do test("loop"); while (a && false && test("in a loop"));
        do test("loop"); while (a && true || false);
        if ((a || true) ? a : test("otherwise")) test("then");
        if ((a && false) ? test("first") : a) test("second");
        return (a ? false : a && false) ? test("not chosen") : (a ? true : false) || a;
    }

    boolean selectedConstants(Conditions other) {
        if (other.no && test("after a field")) test("never");
        return other.yes || test("after another");
    }

    boolean comparisons(int i, long l, float f, double d, Object o, boolean z) {
        if (i == 0 || 0 < i || i >= '\0' || z == false || z != true) test("zero");
        if (l > 0 || f < 0 || !(f >= 0) || d <= 0 || !(d > 0)) test("NaN");
        return o == null || null != o || o == this;
    }

    boolean switches(int i, boolean a) {
        if (switch (i) { case 0 -> a; case 1 -> true; default -> false; }) test("mixed");
        do test("loop"); while (switch (i) { case 0 -> !a; default -> a && i > 0; });
        return switch (i) { default -> true; } || test("after a switch");
    }
}
// since: 17
