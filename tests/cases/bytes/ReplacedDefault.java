/** A lambda also implements a default method that type arguments give its signature. */
class ReplacedDefault {
    interface Printer<T> {
        default Object print(String text) { return text; }

        String print(T value);
    }

    interface Adder<T> {
        default void add(java.util.List<? extends T> all) {}

        void add(T value);
    }

    Printer<String> printer = text -> text;
    Adder<java.util.List<String>> sameOnlyWhenErased = list -> {};
}
