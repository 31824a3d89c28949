package bridge.model;

import javax.lang.model.element.Name;

/** A name. */
public final class Identifier implements Name {
    private final String text;

    public Identifier(String text) {
        this.text = text;
    }

    @Override
    public boolean contentEquals(CharSequence other) {
        return text.equals(other.toString());
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public char charAt(int index) {
        return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Identifier name && text.equals(name.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
