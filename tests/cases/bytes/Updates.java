/** Each kind of variable, changed with its result used and unused. */
class Updates {
    static long shared;
    byte own;
    String text;

    static native void use(Object... values);

    void locals(int i, short s, long l) {
        i++; i -= 128; i += 32767; i += 32768; i -= 32769; s++; s -= 2; l--; i *= 2;
        use(i++, --i, i += 200, i -= 40000, s--, ++s, s += 1, l++, ++l, l <<= i, i = s = 3);
    }

    void fields(Updates other) {
        shared++; other.shared += 2; own--; other.own >>>= 1; other.text += own;
        use(shared++, --other.shared, shared = 1, own++, ++other.own, own *= 1.5, text += shared);
    }

    void elements(double[] doubles, char[] chars, String[] texts, int i) {
        doubles[i]++; chars[i++] += 2; texts[i] += i; texts[i] = null;
        use(doubles[i]--, ++doubles[i], doubles[i] = i, chars[i]++, chars[i] ^= 1, texts[i] += i);
    }

    /** A constant is converted at compile time, even if it is selected from an expression. */
    final int constant = 100000;

    double selectedConstant(Updates other, boolean flag) {
        long wide = other.constant;
        return flag ? other.constant : 1f;
    }
}
