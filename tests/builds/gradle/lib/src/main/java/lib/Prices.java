package lib;

import java.util.List;

public interface Prices {
    static int first() {
        return List.of(new Basket().total()).getFirst() * units.Money.CENTS;
    }
}
