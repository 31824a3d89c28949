package app;

@Named
interface Till {
    static String receipt() {
        return TillName.TEXT + " " + lib.Prices.first();
    }
}
