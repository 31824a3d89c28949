module units {
    exports units;
}
