package dev.weft.core.sync;

/** Thrown in place of rendering a subject that its target could never hold. Its request is refused, and so undone. */
public final class TooLarge extends RuntimeException {
    public TooLarge(String reason) {
        super(reason, null, false, false);
    }
}
