package units;

public interface Money {
    int CENTS = 100;
}
