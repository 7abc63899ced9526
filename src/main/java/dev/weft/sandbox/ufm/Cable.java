package dev.weft.sandbox.ufm;

/** A cable of the simulated fabric. GUIDs are 16 hexadecimal digits. */
public record Cable(End lower, End upper) {
    /** @param type the device type as UFM names it: host or switch */
    public record End(String guid, String name, String type, int port) {}
}
