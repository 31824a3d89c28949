// baseline.json is what the first release wrote for this file. It must stay as it is.

class Naming {
    static final Naming SNAKE = new Snake();
    static final Naming KEBAB = new Kebab();
    static final Naming UPPER = new Upper();
    static abstract class Base extends Naming {}
    static class Snake extends Base {}
    static class Kebab extends Base {}
    static class Upper extends Naming {}
}

class Shapes {
    static final Shapes[] ALL = {new Round(), new Square()};
    static class Round extends Shapes {}
    static class Square extends Shapes {}
}

class Page { static int width = Margin.width * 8; }

class Margin { static int width = Page.width / 8 + 1; }

class Counter {
    static final Counter FIRST = new Counter();
    static int count = 5;
    Counter() { count++; }
}

class Locked {
    static final Object FIRST = create();
    static synchronized Object create() { return new Unlocked(); }
}

class Unlocked extends Locked {}

class Waiting {
    static final int SUM = java.util.stream.IntStream.range(0, 99).parallel().map(n -> n).sum();
}
