package lib;

class Basket {
    int total() {
        return new Second().count();
    }
}

class Second {
    int count() {
        return 2;
    }
}

class Spare {}
