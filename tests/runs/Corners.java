import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.function.IntSupplier;

/** What an agent could disturb, and each kind of trigger. */
public class Corners {
    interface Named {
        default String name() { return "named"; }
    }

    static class Base {}

    static class Derived extends Base implements Named {}

    static class Plain implements Serializable {}

    static class Reflected {}

    static class Referenced {
        static int one() { return 1; }
    }

    static class OnThread {
        static int value = Inner.value;
    }

    static class Inner {
        static int value;

        static {
            try {
                Thread.sleep(50);
            } catch (InterruptedException cause) {
                throw new AssertionError(cause);
            }
        }
    }

    static class Branches {
        static int count;
        static Object made;

        static {
            while (count < 3) count++;
            switch (count) {
                case 1, 2, 3 -> count += 10;
                case 1000 -> count = 0;
                default -> count = -1;
            }
            for (int index = 0; index < 2; index += 1) {
                try {
                    made = new StringBuilder(count > 5 ? "many" : "few").append(1L / index);
                } catch (ArithmeticException cause) {
                    count++;
                }
            }
        }
    }

    static class Broken {
        static {
            String missing = null;
            missing.length();
        }
    }

    static class Leaving {
        static {
            Runtime.getRuntime().halt(3);
        }
    }

    public static void main(String[] arguments) throws Exception {
        System.out.println(new Derived().name() + System.getProperty("colour") + arguments[0]);
        System.out.println(ObjectStreamClass.lookup(Plain.class).getSerialVersionUID());
        Class.forName("Corners$Reflected");
        IntSupplier one = Referenced::one;
        System.out.println(one.getAsInt() + " " + Branches.count + Branches.made);
        Proxy.newProxyInstance(Corners.class.getClassLoader(), new Class<?>[] {Runnable.class}, (p, m, a) -> null);
        Thread worker = new Thread(() -> System.out.println(OnThread.value), "worker");
        worker.start();
        worker.join();
        try {
            new Broken();
        } catch (ExceptionInInitializerError error) {
            error.printStackTrace(System.out);
        }
        new Leaving();
    }
}
