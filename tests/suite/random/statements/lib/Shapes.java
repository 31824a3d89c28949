package lib;

/** What the generated patterns match. */
public interface Shapes {
    sealed interface Shape {}
    record Dot() implements Shape {}
    record Circle(int radius) implements Shape {}
    record Label(String text, Object value) implements Shape {}
    record Pair(Shape left, Shape right) implements Shape {}
    enum Corner implements Shape { TOP, BOTTOM }
    record Box<T>(T content) {}

    static Shape shape() { return null; }
    static Box<Shape> box() { return null; }
}
