/** No constant expressions, and yet javac drops the branch that they rule out. */
class NullComparisons {
    int choose(boolean other) {
        if (null == null) {
            System.gc();
        }
        if ("text" == null || other) {
            return 1;
        }
        return null != "text" ? 2 : 3;
    }
}
