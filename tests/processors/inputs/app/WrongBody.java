package app;

class WrongBody {
    int number() { return ""; }
}
