package bridge.channel;

/** A stretch of the source that clinit knows by the number {@code file}, with the position of its caret. */
public record Place(int file, int position, int start, int end) {
}
