package dev.weft.sandbox.ndfc;

/** The controller turns a whole call down. */
final class Denied extends RuntimeException {

    final int status;

    Denied(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
