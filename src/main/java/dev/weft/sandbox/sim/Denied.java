package dev.weft.sandbox.sim;

/** Thrown when a simulated device rejects a call. Each simulator turns it into its vendor's error reply. */
public final class Denied extends RuntimeException {

    public final int status;

    public Denied(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
