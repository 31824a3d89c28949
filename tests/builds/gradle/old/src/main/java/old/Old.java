package old;

record Old(String name) {}
