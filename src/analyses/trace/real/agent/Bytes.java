package clinit;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** The numbers of a class file, as they are read and written. */
final class Bytes extends ByteArrayOutputStream {
    static int u1(ByteBuffer in) {
        return in.get() & 0xff;
    }

    static int u2(ByteBuffer in) {
        return in.getChar();
    }

    static byte[] take(ByteBuffer in, int length) {
        byte[] taken = new byte[length];
        in.get(taken);
        return taken;
    }

    Bytes u1(int value) {
        write(value);
        return this;
    }

    Bytes u2(int value) {
        if (value > 0xffff) {
            throw new IllegalStateException("it is at a limit of the class file format");
        }
        return u1(value >> 8).u1(value);
    }

    Bytes append(byte[] more) {
        writeBytes(more);
        return this;
    }

    /** After its length in four bytes. */
    Bytes counted(byte[] more) {
        return u2(more.length >>> 16).u2(more.length & 0xffff).append(more);
    }
}
