package dev.weft.sandbox.ufm;

/** A cable of the simulated fabric. GUIDs are 16 hexadecimal digits. */
public record Cable(Jack lower, Jack upper) {
    /** @param type UFM's word: host or switch */
    public record Jack(String guid, String name, String type, int port) {}
}
