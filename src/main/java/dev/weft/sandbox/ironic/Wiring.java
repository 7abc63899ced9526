package dev.weft.sandbox.ironic;

/** Tells which networks a simulated server can reach, given the current configuration of its switch ports. */
public interface Wiring {
    boolean bootsByPxe(String node);

    boolean reachesManagement(String node);
}
