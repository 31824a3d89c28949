package bridge.channel;

/** What a request is about. `Topic` in wire.rs has the same constants, in the same order. */
public enum Topic {
    DESCRIBE_CLASSES,
    DESCRIBE_PACKAGE,
    DESCRIBE_MODULE,
    LIST_PACKAGE,
    LIST_MODULES,
    FIND_CLASS,
    DOC_COMMENT,
    RELATE,
    OVERRIDES,
    IS_FUNCTIONAL,
    MESSAGE,
    RUNNING,
    ROUND_DONE,
    THREW,
    NEEDS_JAVAC
}
