package shapes;

public class Square extends Shape {}
