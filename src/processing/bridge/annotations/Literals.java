package bridge.annotations;

import bridge.model.Jdk;

/** Constants as source text. */
public final class Literals {
    private static final String ESCAPED = "\b\f\n\r\t\\";
    private static final String ESCAPES = "bfnrt\\";

    private Literals() {
    }

    public static String of(Object value) {
        if (value instanceof String text) {
            return quoted(text, '"');
        } else if (value instanceof Character) {
            return quoted(value.toString(), '\'');
        } else if (value instanceof Byte) {
            return String.format("(byte)0x%02x", value);
        } else if (value instanceof Short) {
            return "(short)" + value;
        } else if (value instanceof Long) {
            return value + "L";
        } else if (value instanceof Float number) {
            return floating(number, "f");
        } else if (value instanceof Double number) {
            return floating(number, "");
        } else if (value instanceof Integer || value instanceof Boolean) {
            return value.toString();
        }
        throw new IllegalArgumentException("Argument is not a primitive type or a string: " + value);
    }

    private static String floating(Number number, String suffix) {
        double value = number.doubleValue();
        if (Double.isFinite(value)) {
            return number + suffix;
        }
        return (Double.isNaN(value) ? 0.0 : Math.signum(value)) + suffix + "/0.0" + suffix;
    }

    private static String quoted(String text, char quote) {
        var out = new StringBuilder().append(quote);
        for (char letter : text.toCharArray()) {
            if (ESCAPED.indexOf(letter) >= 0) {
                out.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(letter)));
            } else if (letter == quote || Jdk.ESCAPES_ALL_QUOTES && (letter == '"' || letter == '\'')) {
                out.append('\\').append(letter);
            } else if (letter >= ' ' && letter <= '~') {
                out.append(letter);
            } else {
                out.append(String.format("\\u%04x", (int) letter));
            }
        }
        return out.append(quote).toString();
    }
}
