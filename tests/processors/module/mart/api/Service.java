package mart.api;

public interface Service {}
