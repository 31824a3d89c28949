package lib;

import java.util.List;

public interface Prices {
    static int first() {
        return List.of(new Second().count()).getFirst() * units.Money.CENTS;
    }
}
