/** No use of this class can succeed. */
class Port {
    static final int NUMBER = Integer.parseInt("eighty");
}
