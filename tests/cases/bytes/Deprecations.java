/** Only the annotation of `java.lang` gives the attribute, also to a record's accessor. */
class Deprecations {
    @interface Deprecated {}

    @Deprecated
    void current() {}

    record Point(@java.lang.Deprecated int x) {}
}
// since: 17
