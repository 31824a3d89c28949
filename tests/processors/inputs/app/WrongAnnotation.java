package app;

@Mark(name = 1)
class WrongAnnotation {
    @Override int field;
}
