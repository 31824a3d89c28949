import java.util.List;

/** The lines of the code that the source does not show. */
class GeneratedLines {
    private Boolean flag;

    int unboxedCondition(List<Boolean> flags) {
        if (flags.subList(0, 1)
                .get(0)) {
            return 1;
        }
        while (flags
                .get(1)) {
            flags.remove(0);
        }
        return 0;
    }

    Object remainingBranch(List<String> words) {
        return (true
                ? words
                .get(0)
                .length() : 0);
    }

    java.util.function.Supplier<Boolean> boxedResult(List<Boolean> flags) {
        return () -> flags.get(0)
                && flags.get(1);
    }

    int remainingCondition(boolean first, boolean second) {
        return (false
                || (first
                && second)) ? 1 : 2;
    }

    void droppedFirstStatement() {
        try {
            System.gc();
        } finally {
            if (
                    false) return;
            System.gc();
        }
    }

    class Inner {
        int replacedOperand(Integer number) {
            return (
                    flag
                    ) ? (
                    number
                    ) : 0;
        }
    }
}

class EndsAtLastInitializer {
    static class First {
        int value = 1;
    }

    static class Second {
        { System.gc(); }
    }
}

class EndsAtLastNullCheck {
    { System.gc(); }

    Runnable bind(Object target) {
        return target::notify;
    }
}

enum EndsAtValues {
    FIRST;

    { System.gc(); }
}

class StartsAtLastDot {
    java.util.Map
            .Entry<String, String> withPackage = null;
    Thread
            .State state = null;
    java.util
            .List<String> names = null;
}
