module lib {
    requires units;
    exports lib;
}
