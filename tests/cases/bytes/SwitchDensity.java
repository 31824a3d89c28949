/** A `tableswitch` has at most five values for each label beyond the second. */
class SwitchDensity {
    void widestTables(int value) {
        switch (value) { case 0, 1, 4 -> System.gc(); }
        switch (value) { case 0, 1, 2, 9 -> System.gc(); }
        switch (value) { case 0, 1, 2, 3, 14 -> System.gc(); }
        switch (value) { case 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 49 -> System.gc(); }
        switch (value) { case -2, 0, 2 -> System.gc(); }
        switch (value) { case 0x7ffffffb, 0x7ffffffe, 0x7fffffff -> System.gc(); }
    }

    void narrowestLookups(int value) {
        switch (value) { case 0 -> System.gc(); }
        switch (value) { case 0, 1 -> System.gc(); }
        switch (value) { case 0, 1, 5 -> System.gc(); }
        switch (value) { case 0, 1, 2, 10 -> System.gc(); }
        switch (value) { case 0, 1, 2, 3, 15 -> System.gc(); }
        switch (value) { case 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 50 -> System.gc(); }
        switch (value) { case Integer.MIN_VALUE, 0, Integer.MAX_VALUE -> System.gc(); }
    }
}
// since: 17
