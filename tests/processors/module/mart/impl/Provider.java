package mart.impl;

public class Provider implements mart.api.Service {
    public static class Other extends Provider {}
}
