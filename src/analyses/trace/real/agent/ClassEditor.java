package clinit;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Edits a class file (JVMS 4) in place. New constants go after the old ones, which keep their indices. */
final class ClassEditor {
    private static final int POOL_START = 10;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;
    private static final int STATIC = 8;
    private static final int FIRST_VERSION_WITH_FRAMES = 50;
    /** The size of a constant after its tag, by that tag. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    /** The Code attribute of a method that only returns. */
    private static final byte[] EMPTY_CODE = {0, 0, 0, 0, 0, 0, 0, 1, (byte) 0xb1, 0, 0, 0, 0};

    private final ByteBuffer in;
    /** Where each constant is, after its tag. */
    private final int[] constants;
    private final int poolEnd;
    private final Bytes added = new Bytes();
    private int count;
    private boolean hadInitializer;

    ClassEditor(byte[] bytes) {
        in = ByteBuffer.wrap(bytes.clone());
        count = in.getChar(POOL_START - 2);
        constants = new int[count];
        in.position(POOL_START);
        int index = 1;
        while (index < count) {
            int tag = Bytes.u1(in);
            constants[index] = in.position();
            Bytes.take(in, tag == UTF8 ? Bytes.u2(in) : SIZES[tag]);
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        poolEnd = in.position();
    }

    String text(int index) {
        return new String(in.array(), constants[index] + 2, in.getChar(constants[index]), StandardCharsets.UTF_8);
    }

    String name() {
        return text(in.getChar(constants[in.getChar(poolEnd + 2)])).replace('/', '.');
    }

    boolean hadInitializer() {
        return hadInitializer;
    }

    boolean hasFrames() {
        return in.getChar(POOL_START - 4) >= FIRST_VERSION_WITH_FRAMES;
    }

    int addText(String text) {
        added.u1(UTF8).u2(text.length()).append(text.getBytes(StandardCharsets.US_ASCII));
        return count++;
    }

    int addClass(String name) {
        int text = addText(name);
        added.u1(CLASS).u2(text);
        return count++;
    }

    int addRecorderMethod(String name) {
        int owner = addClass("clinit/Recorder");
        int text = addText(name);
        int descriptor = addText("()V");
        added.u1(NAME_AND_TYPE).u2(text).u2(descriptor).u1(METHOD).u2(owner).u2(count);
        count += 2;
        return count - 1;
    }

    /** Makes the calls of a static method go to its namesake in another class. */
    byte[] redirect(String method, String owner) {
        for (int start : constants) {
            boolean isMethod = start > 0 && in.get(start - 1) == METHOD;
            if (isMethod && text(in.getChar(constants[in.getChar(start + 2)])).equals(method)) {
                in.putChar(start, (char) addClass(owner));
            }
        }
        return withPool().append(range(poolEnd, in.limit())).toByteArray();
    }

    /** A class without an initializer gets one. */
    byte[] watchInitializer() {
        in.position(poolEnd + 6);
        Bytes.take(in, 2 * Bytes.u2(in));
        for (int fields = Bytes.u2(in); fields > 0; fields--) {
            copyMember(new Bytes());
        }
        int methodsStart = in.position();
        int methodCount = Bytes.u2(in);
        Bytes methods = new Bytes();
        for (int left = methodCount; left > 0; left--) {
            copyMember(methods);
        }
        if (!hadInitializer) {
            methods.u2(STATIC).u2(addText("<clinit>")).u2(addText("()V"));
            methods.u2(1).u2(addText("Code")).counted(new CodeEditor(this, EMPTY_CODE).watched());
            methodCount++;
        }
        Bytes all = withPool().append(range(poolEnd, methodsStart)).u2(methodCount);
        return all.append(methods.toByteArray()).append(range(in.position(), in.limit())).toByteArray();
    }

    private void copyMember(Bytes out) {
        boolean isInitializer = text(in.getChar(in.position() + 2)).equals("<clinit>");
        hadInitializer |= isInitializer;
        out.append(Bytes.take(in, 6));
        int attributes = Bytes.u2(in);
        out.u2(attributes);
        for (; attributes > 0; attributes--) {
            int name = Bytes.u2(in);
            byte[] body = Bytes.take(in, in.getInt());
            boolean isWatched = isInitializer && text(name).equals("Code");
            out.u2(name).counted(isWatched ? new CodeEditor(this, body).watched() : body);
        }
    }

    private byte[] range(int start, int end) {
        return Arrays.copyOfRange(in.array(), start, end);
    }

    private Bytes withPool() {
        Bytes start = new Bytes().append(range(0, POOL_START - 2)).u2(count);
        return start.append(range(POOL_START, poolEnd)).append(added.toByteArray());
    }
}
