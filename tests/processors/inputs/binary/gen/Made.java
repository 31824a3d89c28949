package gen; public class Made<T> extends Later {}
