package app;

class Leaning extends Shaky {}
