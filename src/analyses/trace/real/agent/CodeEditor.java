package clinit;

import java.nio.ByteBuffer;

/**
 * Puts calls of the {@link Recorder} around the code of an initializer. All old instructions move by
 * the same multiple of four, so jumps and switches stay as they are.
 */
final class CodeEditor {
    static final int PROLOGUE = 4;
    private static final int NOP = 0;
    private static final int IINC = 0x84;
    private static final int TABLESWITCH = 0xaa;
    private static final int LOOKUPSWITCH = 0xab;
    private static final int RETURN = 0xb1;
    private static final int INVOKESTATIC = 0xb8;
    private static final int ATHROW = 0xbf;
    private static final int WIDE = 0xc4;
    /** The length of each instruction, by its opcode, sixteen to a line. */
    private static final String LENGTHS = "1111111111111111"
            + "2323322222111111"
            + "1111111111111111"
            + "1111112222211111"
            + "1111111111111111"
            + "1111111111111111"
            + "1111111111111111"
            + "1111111111111111"
            + "1111311111111111"
            + "1111111113333333"
            + "3333333332001111"
            + "1133333335532311"
            + "3311043355";

    private final ClassEditor owner;
    private final ByteBuffer in;

    CodeEditor(ClassEditor owner, byte[] attribute) {
        this.owner = owner;
        in = ByteBuffer.wrap(attribute);
    }

    private static int lengthAt(ByteBuffer code, int offset) {
        int opcode = code.get(offset) & 0xff;
        int table = (offset + 4) & ~3;
        return switch (opcode) {
            case WIDE -> (code.get(offset + 1) & 0xff) == IINC ? 6 : 4;
            case TABLESWITCH -> table + 16 + 4 * (code.getInt(table + 8) - code.getInt(table + 4)) - offset;
            case LOOKUPSWITCH -> table + 8 + 8 * code.getInt(table + 4) - offset;
            default -> LENGTHS.charAt(opcode) - '0';
        };
    }

    /** The length of the code if it never returns. */
    private static int firstReturn(byte[] code) {
        int offset = 0;
        while (offset < code.length && (code[offset] & 0xff) != RETURN) {
            offset += Math.max(1, lengthAt(ByteBuffer.wrap(code), offset));
        }
        return offset;
    }

    private Bytes call(Bytes code, String method) {
        return code.u1(INVOKESTATIC).u2(owner.addRecorderMethod(method));
    }

    /** The new Code attribute, without its name and length. */
    byte[] watched() {
        Bytes out = new Bytes().u2(Math.max(1, Bytes.u2(in))).u2(Bytes.u2(in));
        byte[] old = Bytes.take(in, in.getInt());
        int firstReturn = firstReturn(old);
        // No call fits into the one byte of an earlier return. Java's compilers seldom write one.
        boolean isEndWatched = firstReturn >= old.length - 1;
        boolean endsInReturn = firstReturn == old.length - 1;
        if (endsInReturn) {
            old[firstReturn] = NOP;
        }
        Bytes code = call(new Bytes(), isEndWatched ? "begin" : "beginAndEnd").u1(NOP).append(old);
        if (endsInReturn) {
            call(code, "end").u1(RETURN);
        }
        int handler = code.size();
        call(code, "fail").u1(ATHROW);
        out.u2(0).u2(code.size()).append(code.toByteArray());

        int handlers = Bytes.u2(in);
        out.u2(handlers + (isEndWatched ? 1 : 0));
        for (; handlers > 0; handlers--) {
            out.u2(moved(in)).u2(moved(in)).u2(moved(in)).u2(Bytes.u2(in));
        }
        if (isEndWatched) {
            out.u2(PROLOGUE).u2(PROLOGUE + old.length).u2(handler).u2(0);
        }
        return attributes(out, handler).toByteArray();
    }

    static int moved(ByteBuffer offset) {
        return Bytes.u2(offset) + PROLOGUE;
    }

    /** Those that the JVM does not use are left out. */
    private Bytes attributes(Bytes out, int handler) {
        Bytes kept = new Bytes();
        int count = 0;
        byte[] frames = {0, 0};
        for (int left = Bytes.u2(in); left > 0; left--) {
            int name = Bytes.u2(in);
            byte[] body = Bytes.take(in, in.getInt());
            boolean hasLines = owner.text(name).equals("LineNumberTable");
            if (hasLines || owner.text(name).equals("LocalVariableTable")) {
                ByteBuffer table = ByteBuffer.wrap(body);
                for (int entry = 2; entry < body.length; entry += hasLines ? 4 : 10) {
                    table.putChar(entry, (char) (table.getChar(entry) + PROLOGUE));
                }
                kept.u2(name).counted(body);
                count++;
            } else if (owner.text(name).equals("StackMapTable")) {
                frames = body;
            }
        }
        if (owner.hasFrames()) {
            byte[] table = new FrameEditor(frames).withHandler(handler, owner.addClass("java/lang/Throwable"));
            kept.u2(owner.addText("StackMapTable")).counted(table);
            count++;
        }
        return out.u2(count).append(kept.toByteArray());
    }
}
