package shapes;

public class Circle extends Shape {}
