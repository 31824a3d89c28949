package app;

class WrongSyntax {
    void method() { int; }
}
