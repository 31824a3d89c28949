import java.io.Serializable;
import java.util.function.*;

/** The hidden fields and parameters of local classes, and what a lambda captures. */
class CapturedVariables<T> {
    final int limit = 3;

    CapturedVariables(Object argument) {}

    CapturedVariables() {
        this(new Object() {
            int depth;

            class Member {}

            Object create() {
                class Local implements Serializable { int seen = depth; }
                return new Local();
            }
        });
    }

    void siblings(int captured) {
        class Local {
            class Earlier { Object create() { return new Reader(); } }

            class EarlierSubclass extends Last {}

            class Reader { int read() { return captured; } }

            class Later { Object create() { return new Reader(); } }

            class Last { int copy = captured; }
        }
    }

    IntSupplier constantOfThis() { return () -> limit + 1; }
}
