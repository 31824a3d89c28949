import java.util.*;

/** Supertypes, an enum, a holder, a cycle, and objects that change after they are stored. */
public class Registry {
    static final List<String> NAMES = new ArrayList<>();
    static final Map<String, Integer> SIZES = new TreeMap<>();
    static final StringBuilder LOG = new StringBuilder();
    static final int[][] GRID = new int[2][2];
    static char letter = 'a';
    static double half = 1 / 2 + 0.5;
    static long sum;

    interface Named {
        String PREFIX = note("Named");

        default String name() {
            return PREFIX;
        }
    }

    static class Base {
        static String origin = note("Base");
    }

    static class Derived extends Base implements Named {
        static String own = note("Derived");
    }

    enum Size {
        SMALL, LARGE;

        Size() {
            SIZES.put(name(), ordinal());
        }
    }

    static class Egg {
        static int age = Hen.age + 1;
    }

    static class Hen {
        static int age = Egg.age + 10;
    }

    static class Broken extends Base {
        static int value = GRID[5][0];
    }

    static class BelowBroken {
        static int value = Broken.value;
    }

    static String note(String name) {
        NAMES.add(name);
        System.out.printf("%s is number %d%n", name, NAMES.size());
        return name;
    }

    public static void main(String[] arguments) {
        System.out.println(new Derived().name());
        System.out.print(Size.LARGE);
        System.out.println(letter++);
        for (int i = 0; i < 1000; i++) {
            sum += i;
            GRID[i % 2][1] = i;
            if (i % 400 == 0) {
                System.out.println(i + Egg.age);
            }
        }
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                sum += BelowBroken.value;
            } catch (LinkageError error) {
                LOG.append(error.getClass().getSimpleName()).append(' ');
            } finally {
                System.out.println(SIZES);
            }
        }
        NAMES.forEach(name -> LOG.append(name.length()));
    }
}
