// Shape needs Circle, and Circle needs its superclass. Two threads can each hold one of them.
class Shape {
    static final Shape UNIT = new Circle();
}

class Circle extends Shape {}
