package app;

class Wrong {
    int twice;
    int twice;
    Absent absent;
}
