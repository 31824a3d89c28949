/* Not this one. */
/** Nor this one. */
/** Sells. */
// A remark.
@SuppressWarnings({"a" + Shop.ONE, "b"})
class Shop {
    /// Apart.

    /// Two
    /// lines.
    Basket basket;

    /**/
    static final int ONE = 1;
}
