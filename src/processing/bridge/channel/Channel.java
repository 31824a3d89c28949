package bridge.channel;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Messages to and from clinit, each after its length. If clinit is gone, the JVM ends. */
public final class Channel {
    private final DataInputStream in;
    private final OutputStream out;

    public Channel(DataInputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    public synchronized Reply ask(Request request) {
        tell(request);
        return receive();
    }

    /** For a request that has no reply. */
    public synchronized void tell(Request request) {
        try {
            out.write(request.framed());
        } catch (IOException gone) {
            Runtime.getRuntime().halt(1);
        }
    }

    public synchronized Reply receive() {
        try {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            return new Reply(bytes);
        } catch (IOException gone) {
            Runtime.getRuntime().halt(1);
            throw new UncheckedIOException(gone);
        }
    }
}
