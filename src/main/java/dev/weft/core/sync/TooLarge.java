package dev.weft.core.sync;

/**
 * Thrown when a subject's configuration could never fit on its target. The request is refused, so its flow undoes the
 * change.
 */
public final class TooLarge extends RuntimeException {
    public TooLarge(String reason) {
        super(reason, null, false, false);
    }
}
