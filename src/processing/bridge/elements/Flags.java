package bridge.elements;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** The bits of base/flags.rs. */
public final class Flags {
    public static final int PUBLIC = 0x1;
    public static final int PRIVATE = 0x2;
    public static final int PROTECTED = 0x4;
    public static final int STATIC = 0x8;
    public static final int FINAL = 0x10;
    public static final int SYNCHRONIZED = 0x20;
    public static final int VOLATILE = 0x40;
    public static final int TRANSIENT = 0x80;
    public static final int NATIVE = 0x100;
    public static final int INTERFACE = 0x200;
    public static final int ABSTRACT = 0x400;
    public static final int STRICTFP = 0x800;
    public static final int ANNOTATION = 0x2000;
    public static final int ENUM = 0x4000;
    public static final int DEFAULT = 1 << 16;
    public static final int SEALED = 1 << 17;
    public static final int NON_SEALED = 1 << 18;
    public static final int VARARGS = 1 << 21;
    public static final int RECORD = 1 << 22;
    public static final int IMPLICIT = 1 << 23;
    public static final int COMPACT_CONSTRUCTOR = 1 << 25;
    public static final int MISSING = 1 << 26;

    private Flags() {
    }

    static Set<Modifier> modifiers(int flags) {
        Set<Modifier> found = EnumSet.noneOf(Modifier.class);
        for (Modifier modifier : Modifier.values()) {
            if ((flags & bit(modifier)) != 0) {
                found.add(modifier);
            }
        }
        return Collections.unmodifiableSet(found);
    }

    private static int bit(Modifier modifier) {
        return switch (modifier) {
            case PUBLIC -> PUBLIC;
            case PROTECTED -> PROTECTED;
            case PRIVATE -> PRIVATE;
            case ABSTRACT -> ABSTRACT;
            case DEFAULT -> DEFAULT;
            case STATIC -> STATIC;
            case SEALED -> SEALED;
            case NON_SEALED -> NON_SEALED;
            case FINAL -> FINAL;
            case TRANSIENT -> TRANSIENT;
            case VOLATILE -> VOLATILE;
            case SYNCHRONIZED -> SYNCHRONIZED;
            case NATIVE -> NATIVE;
            case STRICTFP -> STRICTFP;
            default -> 0;
        };
    }
}
