package dev.weft.sandbox.ironic;

/** What the simulated servers can reach, as the fabric has their ports now. */
public interface Wiring {
    boolean bootsByPxe(String node);

    boolean reachesManagement(String node);
}
