package shop;

import org.apache.commons.lang3.StringUtils;

public class Greeting {
    static String text = StringUtils.capitalize("hello");
    static int length = text.length();

    public static void main(String[] args) {
        System.out.println(text + " " + length);
    }
}
