// A handle initializes its class when it is used. A scan has no order, and a loader may not find.
// certain: Reflection Called Made Read Written Scanned Named ByContext Last
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.*;

public class Reflection {
    static class Called { static void run() {} }
    static class Made {}
    static class Read { static int n; }
    static class Written { static int n; }
    static class OnlyFound { static int n; }
    static class Scanned { static int first = 1, second = 2; }
    static class ByOrder { static int n; }
    static class Named {}
    static class ByContext {}
    static class ByPlatform {}
    static class ByAdapter { static void run() {} }
    static class ByValue { static int n; }
    static class Last { static int n; }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandle written = lookup.findStaticVarHandle(Written.class, "n", int.class);
        MethodHandle read = lookup.unreflectGetter(Read.class.getDeclaredField("n"));
        lookup.findStaticGetter(OnlyFound.class, "n", int.class);
        lookup.findStatic(Called.class, "run", methodType(void.class)).invokeExact();
        lookup.findConstructor(Made.class, methodType(void.class)).invokeWithArguments();
        written.set((int) read.invoke());

        int digits = 0;
        for (Field field : Scanned.class.getDeclaredFields()) digits = 10 * digits + field.getInt(null);
        if (digits == 12) ByOrder.n++;

        Class.forName("Reflection$Named", true, Reflection.class.getClassLoader());
        Class.forName("Reflection$ByContext", true, Thread.currentThread().getContextClassLoader());
        try {
            Class.forName("Reflection$ByPlatform", true, ClassLoader.getPlatformClassLoader());
        } catch (ClassNotFoundException expected) {
            // That loader sees only the JDK.
        }

        // What it does not follow can still write the variable and call the method.
        written.withInvokeBehavior().set(7);
        if (Written.n == 0) ByValue.n++;
        Last.n++;
        MethodHandle run = lookup.findStatic(ByAdapter.class, "run", methodType(void.class));
        MethodHandleProxies.asInterfaceInstance(Runnable.class, run).run();
    }
}
