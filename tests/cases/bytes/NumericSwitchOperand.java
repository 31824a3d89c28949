/** A switch with numeric results makes the conditional around it numeric. */
class NumericSwitchOperand {
    Object choose(boolean flag, int number) {
        return flag ? switch (number) { case 0 -> 1; default -> 2; } : 3L;
    }
}
// since: 17
