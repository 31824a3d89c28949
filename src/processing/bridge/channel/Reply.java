package bridge.channel;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A message from clinit, read from its start to its end. */
public final class Reply {
    private final byte[] bytes;
    private int offset;

    Reply(byte[] bytes) {
        this.bytes = bytes;
    }

    public char tag() {
        return (char) bytes[offset++];
    }

    public boolean flag() {
        return bytes[offset++] != 0;
    }

    public int number() {
        int at = offset;
        offset += Integer.BYTES;
        return bytes[at] << 24 | (bytes[at + 1] & 0xff) << 16 | (bytes[at + 2] & 0xff) << 8 | bytes[at + 3] & 0xff;
    }

    public String text() {
        int length = number();
        offset += length;
        return new String(bytes, offset - length, length, StandardCharsets.UTF_8);
    }

    public String optionalText() {
        return flag() ? text() : null;
    }

    public List<String> texts() {
        List<String> all = new ArrayList<>();
        for (int count = number(); count > 0; count--) {
            all.add(text());
        }
        return all;
    }

    /** Null for what is in no source. */
    public Place place() {
        return flag() ? new Place(number(), number(), number(), number()) : null;
    }

    /** The constant that follows the first letter of its type's descriptor, or {@code s} for a string. */
    public Object constant(char tag) {
        return switch (tag) {
            case 'Z' -> Boolean.valueOf(flag());
            case 'B' -> Byte.valueOf((byte) number());
            case 'S' -> Short.valueOf((short) number());
            case 'C' -> Character.valueOf((char) number());
            case 'I' -> Integer.valueOf(number());
            case 'J' -> Long.valueOf(wide());
            case 'F' -> Float.valueOf(Float.intBitsToFloat(number()));
            case 'D' -> Double.valueOf(Double.longBitsToDouble(wide()));
            default -> javaString();
        };
    }

    private long wide() {
        return (long) number() << Integer.SIZE | Integer.toUnsignedLong(number());
    }

    /** In modified UTF-8, since it may hold a lone surrogate. */
    private String javaString() {
        int length = number();
        offset += length;
        int withLength = length + Short.BYTES;
        try {
            return new DataInputStream(new ByteArrayInputStream(bytes, offset - withLength, withLength)).readUTF();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
