class OwnDeprecated {
    @interface Deprecated {}

    @Deprecated int plain;

    /** @deprecated Only the tag counts. */
    @Deprecated int tagged;

    @java.lang.Deprecated int real;
}
