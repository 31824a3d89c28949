import java.util.*;
import java.util.regex.Pattern;

// Initializers that throw. A class without a comment does not always, or not by its own fault.

// finding: always-throws BadNumber
class BadNumber { static final int PORT = Integer.parseInt("eighty"); }

class UsesBadNumber { static final int PORT = BadNumber.PORT; }

class ExtendsBadNumber extends BadNumber { static final Object OWN = new Object(); }

// finding: always-throws BadPattern
class BadPattern { static final Pattern WORD = Pattern.compile("[a-z"); }

// finding: always-throws TwiceInMap
class TwiceInMap { static final Map<String, Integer> CODES = Map.of("a", 1, "a", 2); }

// finding: always-throws BadUnit
class BadUnit { static final Object UNIT = java.util.concurrent.TimeUnit.valueOf("SECOND"); }

// finding: always-throws NeverCreated
class NeverCreated {
    static List<String> names;
    static { System.getProperty("key"); names.add("first"); }
}

// finding: always-throws LazilyBad$Holder
class LazilyBad {
    private static class Holder { static final int[] TABLE = new int[-"a".length()]; }
    static int[] table() { return Holder.TABLE; }
}

class ThrowsOnCondition {
    static { if (System.getProperty("key") != null) throw new UnsupportedOperationException(); }
    static void use() {}
}

class CatchesItself {
    static int port;
    static { try { port = Integer.parseInt("eighty"); } catch (NumberFormatException e) { port = 80; } }
}

class Configured { static String name; }

// It works once the program has set the name.
class NeedsConfiguration { static final int LENGTH = Configured.name.length(); }

class NeedsProvider { static final Runnable FIRST = ServiceLoader.load(Runnable.class).findFirst().get(); }

class NeedsAssertions {
    static { boolean isOn = false; assert isOn = true; if (!isOn) throw new Error(); }
    static void use() {}
}

class FilledByPlugin {
    static final List<String> NAMES = new ArrayList<>();
    static {
        try { Class.forName(System.getProperty("plugin")); } catch (ClassNotFoundException e) {}
        NAMES.get(0);
    }
}

class FilledByConstant {
    enum Mode { ONE { void fill() { name = "one"; } }; abstract void fill(); }
    static String name;
    static { Mode.valueOf(System.getProperty("mode", "ONE")).fill(); name.length(); }
}

// The read is the cause, and the exception only follows.
// finding: early-read ThrowsForEarlyRead.LATE
class ThrowsForEarlyRead {
    static final int LENGTH = ThrowsForEarlyRead.LATE.length();
    static final String LATE = "late".trim();
}
