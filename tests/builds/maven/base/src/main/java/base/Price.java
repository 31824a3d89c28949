package base;

public record Price(int cents) {}
