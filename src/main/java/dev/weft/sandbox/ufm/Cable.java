package dev.weft.sandbox.ufm;

/** A cable of the simulated fabric. GUIDs are 16 hexadecimal digits. */
public record Cable(Jack lower, Jack upper) {
    /** @param type the device type as UFM names it: host or switch */
    public record Jack(String guid, String name, String type, int port) {}
}
