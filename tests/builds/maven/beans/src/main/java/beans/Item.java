package beans;

public record Item(base.Price getPrice) {}
