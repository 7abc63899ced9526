package dev.weft.sandbox.sim;

/** A simulated device turns a call down. Each vendor words the reply in its own way. */
public final class Denied extends RuntimeException {

    public final int status;

    public Denied(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
