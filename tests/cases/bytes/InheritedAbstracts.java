import java.util.function.Consumer;

/** A method reference shows which of several equivalent abstract methods was chosen. */
class InheritedAbstracts {
    interface A { Object get(); }
    interface B { Object get(); }
    interface C { Object get(); }
    interface Narrow { String get(); }
    interface Other { String get(); }
    static class Concrete { public Object get() { return null; } }
    abstract static class Plain { public abstract Object get(); }
    abstract static class Again extends Concrete { public abstract Object get(); }

    interface Three extends C, B, A {}
    interface Narrowed extends A, B, Narrow, Other {}
    abstract static class BelowPlain extends Plain implements A, B {}
    abstract static class BelowAgain extends Again implements A, B {}

    Consumer<Three> three = Three::get;
    Consumer<Narrowed> narrowed = Narrowed::get;
    Consumer<BelowPlain> plain = BelowPlain::get;
    Consumer<BelowAgain> again = BelowAgain::get;
}
