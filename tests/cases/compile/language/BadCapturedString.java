import java.util.List;

/** Only an operand of type String itself makes + a concatenation. */
class BadCapturedString {
    Object join(List<? extends String> texts) {
        return texts.get(0) + 1; // error
    }
}
