/** Switches whose shape depends on the release, and cases that fall into a pattern. */
class PatternSwitches {
    enum Level { LOW, HIGH }

    record Count(int value) {}

    int onEnum(Level level) {
        return switch (level) {
            case null -> 0;
            case LOW -> 1;
            case Level other -> 2;
        };
    }

    int onPrimitiveComponent(Object value) {
        return switch (value) {
            case Count(int count) when count > 9 -> 2;
            case Count(int count) when count > 0 -> 1;
            default -> 0;
        };
    }

    void intoUnconditional(Integer number) {
        switch (number) {
            case 1:
            case Integer any:
        }
    }

    void afterUnconditional(Runnable task) {
        switch (task) {
            case Runnable any -> {}
            case Cloneable never -> {}
        }
    }

    int onConstantSelector() {
        return switch ("text") {
            case String text -> text.length();
        };
    }

    boolean inParentheses(Object value) {
        return (value) instanceof String text;
    }

    boolean overSeveralLines(Object value) {
        boolean matches = value
                instanceof
                Count(
                        int count);
        return matches;
    }

    int inCopiedFinally(Object value) {
        try {
            if (value instanceof Count(int count)) return count;
        } finally {
            if (value instanceof Count(int count)) System.exit(count);
        }
        return 0;
    }

    Runnable numbersTemporariesByBlock() {
        return () -> {
            { if (getClass().getName() instanceof String name) name.length(); }
            if (toString() instanceof String text) text.length();
        };
    }

    int onSupertype(Integer number) {
        return switch (number) {
            case Object any -> 0;
        };
    }

    void lastPatternIsDropped(Object value) {
        if (value instanceof Count(int count)) System.exit(count);
        if (false) {
            if (value instanceof String text) text.length();
        }
    }

    void yieldsThroughFinally(int number) {
        if (switch (number) {
            default -> {
                try {
                    yield true;
                } finally {
                    System.gc();
                }
            }
        }) System.exit(0);
    }

    void inExpressionBodies(Object value) {
        Runnable dropsResult = () -> String.valueOf(value
                instanceof Count(int count));
        Runnable hasNoResult = () -> System.out.println(value
                instanceof Count(int count));
        java.util.function.BooleanSupplier returns = () -> (value
                instanceof Count(int count)
                && count > 0);
    }

    void withoutCases() {
        switch ("text") {}
    }

    boolean onConstant() {
        return "text" instanceof String text && text.isEmpty();
    }

    void inDroppedOperand(Object value) {
        if (false && value instanceof String dropped || value instanceof Integer kept) {
            int after = 0;
        }
    }
}
// since: 21
