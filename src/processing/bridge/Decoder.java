package bridge;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * Gets the name of a charset and then the bytes of one file after another. Each answer is a byte that is 1 for
 * a failure, and a text in UTF-8: the charset's canonical name, or the file's.
 */
public final class Decoder implements Runnable {
    private final DataInputStream in;
    private final OutputStream out;

    public Decoder(DataInputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    @Override
    public void run() {
        try {
            Charset charset = find(new String(receive(), StandardCharsets.UTF_8));
            while (charset != null) {
                decode(charset, receive());
            }
        } catch (EOFException clinitIsDone) {
            // Nothing is left to decode.
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    private Charset find(String name) throws IOException {
        try {
            Charset charset = Charset.forName(name);
            send(false, StandardCharsets.UTF_8.encode(charset.name()));
            return charset;
        } catch (IllegalArgumentException unknown) {
            send(true, ByteBuffer.allocate(0));
            return null;
        }
    }

    /** Half of a surrogate pair fails too, since UTF-8 cannot hold it. */
    private void decode(Charset charset, byte[] bytes) throws IOException {
        try {
            var text = charset.newDecoder().decode(ByteBuffer.wrap(bytes));
            send(false, StandardCharsets.UTF_8.newEncoder().encode(text));
        } catch (CharacterCodingException malformed) {
            send(true, StandardCharsets.UTF_8.encode(new String(bytes, charset)));
        }
    }

    private byte[] receive() throws IOException {
        byte[] message = new byte[in.readInt()];
        in.readFully(message);
        return message;
    }

    private void send(boolean hasFailed, ByteBuffer text) throws IOException {
        int length = 1 + text.remaining();
        var message = ByteBuffer.allocate(Integer.BYTES + length).putInt(length);
        out.write(message.put((byte) (hasFailed ? 1 : 0)).put(text).array());
    }
}
