/** Which jumps javac sends elsewhere, and which it leaves out. */
class Jumps {
    static native boolean test();

    /** The inner branches go straight to the end, and to the head of the loop. */
    void ontoAGoto() {
        if (test()) {
            if (test()) test(); else System.gc();
        } else {
            while (test()) {
                if (test()) System.gc();
            }
        }
    }

    /** Only jumps reach the `goto` that would end the first branch. */
    void ontoAGotoThatNothingElseReaches() {
        if (test()) {
            if (test()) return;
        } else {
            System.gc();
        }
    }

    void toTheNextInstruction(int value) {
        if (test()) System.gc(); else {}
        skipped: { break skipped; }
        switch (value) {
            case 0: break;
            case 1: System.gc(); break;
        }
        do { continue; } while (test());
    }

    /** A variable's range ends after the first `goto`, and a case starts after the second. */
    void toANextInstructionThatIsInUse(int value) {
        kept: {
            int assigned = 1;
            break kept;
        }
        switch (value) {
            case 0: break;
            case 1:
        }
    }

    /** The head is a `goto` to a `goto`. The last jump back skips only the first of them. */
    void backOntoAGoto() {
        while (true) {
            first: try { break first; } catch (Error error) { System.gc(); }
            second: try { break second; } catch (Error error) { System.gc(); }
            if (test()) continue;
            if (test()) continue;
            System.gc();
        }
    }

    void backOntoItself() {
        for (;;) {}
    }
}
