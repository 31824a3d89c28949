import java.util.*;
import java.util.stream.*;

/** Expressions over several lines, to which the compiler adds boxing or a cast. */
class Lines {
    static <T> T same(T value) { return value; }

    Double boxedBranch(boolean test, double a, double b) {
        return test ? (a - b)
            * a
            + b : null;
    }

    Object boxedBranches(boolean test, int a, String text) {
        return test
            ? a
              + 1
            : text
              .length();
    }

    int unboxedBranches(Map<String, Boolean> flags, List<Integer> list, int a) {
        return flags
            .get("")
            ? list
              .get(0)
            : a
              + list
              .get(1);
    }

    int unboxedCall(boolean test, String text, int a) {
        return test
            ? Integer
              .valueOf(text)
            : a;
    }

    void iterated(List<String> list, List<List<String>> lists, List<int[]> arrays) {
        for (String each : list.stream()
            .map(String::trim)
            .collect(Collectors.toList())) {
            each.length();
        }
        for (String each : lists
            .get(0)) {
            each.length();
        }
        for (String each : lists
            .get(0)
            .subList(0, 1)) {
            each.length();
        }
        for (int each : arrays
            .get(0)) {
            same(each);
        }
        for (String each : (
            lists
            .get(0))) {
            each.length();
        }
        for (String each : list
            .subList(0, 1)) {
            each.length();
        }
    }
}
