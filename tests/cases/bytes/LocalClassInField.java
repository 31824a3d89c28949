/** Such a class gets no `EnclosingMethod`. */
class LocalClassInField {
    int field = switch (hashCode()) {
        default -> {
            class Local {}
            yield 1;
        }
    };
}
// since: 17
