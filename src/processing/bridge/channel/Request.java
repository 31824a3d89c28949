package bridge.channel;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A message to clinit, as it is put together. */
public final class Request {
    private byte[] bytes = new byte[128];
    private int length = Integer.BYTES;

    public Request(Topic topic) {
        tag(topic.ordinal());
    }

    public Request tag(int value) {
        reserve(1);
        bytes[length++] = (byte) value;
        return this;
    }

    public Request flag(boolean value) {
        return tag(value ? 1 : 0);
    }

    public Request number(int value) {
        reserve(Integer.BYTES);
        put(length, value);
        length += Integer.BYTES;
        return this;
    }

    public Request text(CharSequence text) {
        byte[] encoded = text.toString().getBytes(StandardCharsets.UTF_8);
        number(encoded.length).reserve(encoded.length);
        System.arraycopy(encoded, 0, bytes, length, encoded.length);
        length += encoded.length;
        return this;
    }

    /** It may be null. */
    public Request place(Place place) {
        flag(place != null);
        return place == null ? this
                : number(place.file()).number(place.position()).number(place.start()).number(place.end());
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }

    private void put(int offset, int value) {
        for (int index = 0; index < Integer.BYTES; index++) {
            bytes[offset + index] = (byte) (value >> Byte.SIZE * (Integer.BYTES - 1 - index));
        }
    }

    byte[] framed() {
        put(0, length - Integer.BYTES);
        return Arrays.copyOf(bytes, length);
    }
}
