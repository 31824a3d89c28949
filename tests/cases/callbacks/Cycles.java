import java.lang.invoke.*;

// Cycles of initializers, and their ends. A class without a comment is clean.

// finding: init-deadlock ByName Named
class ByName {
    static {
        try {
            Class.forName("Named");
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
    static void touch() {}
}

class Named {
    static { ByName.touch(); }
}

// finding: init-deadlock Visitor Visitor$Idle
interface Visitor {
    Visitor IDLE = new Idle();
    default void visit() {}
    class Idle implements Visitor {}
}

// The private class is reached only through a factory of a class that has no part in the cycle.
// finding: init-deadlock Shapes$Dot Shapes$Shape
class Shapes {
    static class Shape { static final Shape ORIGIN = new Dot(); }
    private static class Dot extends Shape {}
    private static class Maker { static Shape make() { return new Dot(); } }
    static Shape dot() { return Maker.make(); }
}

class OneWay {
    static final Object PART = new Part();
    private static class Part { static final int SIZE = OneWay.size(); }
    static int size() { return 1; }
    static Object another() { return new Part(); }
}

class PrivateConstructor {
    static final PrivateConstructor EMPTY = new Empty();
    static final class Empty extends PrivateConstructor { private Empty() {} }
}

sealed interface Literals permits Literals.First {
    Class<?>[] KINDS = {First.class};
    default int size() { return KINDS.length; }
    record First() implements Literals {}
}

// One statement is one cause, however many subclasses it names.
// finding: init-deadlock Table Table$A
class Table {
    static final Table[] ALL = {new A(), new B()};
    static class A extends Table {}
    static class B extends Table {}
}

// finding: init-deadlock ByHandle Constructed
class ByHandle {
    static {
        try {
            MethodHandles.lookup().findConstructor(Constructed.class, MethodType.methodType(void.class)).invoke();
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }
    static void touch() {}
}

class Constructed {
    static { ByHandle.touch(); }
}

// Finding a handle initializes nothing.
class OnlyFinds {
    static final Object HANDLE;
    static {
        try {
            HANDLE = MethodHandles.lookup().findStaticGetter(Found.class, "size", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
    static void touch() {}
}

class Found {
    static int size = 1;
    static { OnlyFinds.touch(); }
}
