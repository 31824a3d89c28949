package app;

class Shaky {
    Absent absent;
}
