class Loose {
    void main() {}
}
