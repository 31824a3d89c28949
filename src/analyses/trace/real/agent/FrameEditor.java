package clinit;

import java.nio.ByteBuffer;

/** Moves the frames of a StackMapTable (JVMS 4.7.4) with their code. */
final class FrameEditor {
    private static final int ONE_ITEM = 64;
    private static final int ONE_ITEM_EXTENDED = 247;
    private static final int SAME_EXTENDED = 251;
    private static final int FULL = 255;
    private static final int OBJECT = 7;
    private static final int UNINITIALIZED = 8;

    private final ByteBuffer in;
    private final Bytes out = new Bytes();

    FrameEditor(byte[] table) {
        in = ByteBuffer.wrap(table);
    }

    /** With a last frame, for a handler of any exception. */
    byte[] withHandler(int handler, int throwable) {
        int count = Bytes.u2(in);
        out.u2(count + 1);
        int offset = -1;
        for (int frame = 0; frame < count; frame++) {
            offset += copyFrame(frame == 0 ? CodeEditor.PROLOGUE : 0) + 1;
        }
        return out.u1(FULL).u2(handler - offset - 1).u2(0).u2(1).u1(OBJECT).u2(throwable).toByteArray();
    }

    /** Writes the extended form, in which any distance fits, and gives that distance. */
    private int copyFrame(int shift) {
        int kind = Bytes.u1(in);
        int distance = shift + (kind < ONE_ITEM_EXTENDED ? kind % ONE_ITEM : Bytes.u2(in));
        if (kind < ONE_ITEM_EXTENDED) {
            kind = kind < ONE_ITEM ? SAME_EXTENDED : ONE_ITEM_EXTENDED;
        }
        out.u1(kind).u2(distance);
        if (kind == FULL) {
            copyCountedTypes();
            copyCountedTypes();
        } else {
            copyTypes(kind == ONE_ITEM_EXTENDED ? 1 : kind - SAME_EXTENDED);
        }
        return distance;
    }

    private void copyCountedTypes() {
        int count = Bytes.u2(in);
        out.u2(count);
        copyTypes(count);
    }

    private void copyTypes(int count) {
        for (int left = count; left > 0; left--) {
            int tag = Bytes.u1(in);
            out.u1(tag);
            if (tag == OBJECT || tag == UNINITIALIZED) {
                out.u2(tag == OBJECT ? Bytes.u2(in) : CodeEditor.moved(in));
            }
        }
    }
}
