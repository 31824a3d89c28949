package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class GreetingTest {
    @Test
    public void isCapitalized() {
        assertEquals("Hello", Greeting.text);
    }
}
