package lib;

class Basket {}

class Second {
    int count() {
        return 2;
    }
}

class Spare {}
