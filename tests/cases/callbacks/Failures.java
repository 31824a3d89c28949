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

// The read is the cause, and the exception only follows.
// finding: early-read ThrowsForEarlyRead.LATE
class ThrowsForEarlyRead {
    static final int LENGTH = ThrowsForEarlyRead.LATE.length();
    static final String LATE = "late".trim();
}
