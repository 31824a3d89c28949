package app;

public class TillTest {
    @org.junit.Test
    public void namesItself() {
        org.junit.Assert.assertTrue(Till.receipt().startsWith("Till "));
    }
}
