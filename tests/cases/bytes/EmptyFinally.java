/** An empty `finally` block still saves a returned value, unless it goes with its statement. */
class EmptyFinally {
    int withCatch(int[] values) {
        try {
            return values[0];
        } catch (NullPointerException e) {
            return -1;
        } finally {
        }
    }

    int alone(int[] values) {
        try {
            return values[0];
        } finally {
        }
    }
}
