package dev.weft.fabric;

/** One end of a cable: a port of a switch or of a server. */
public record Jack(String device, String port) {
    public static Jack of(SwitchPort port) {
        return new Jack(port.leaf().value(), port.name());
    }

    @Override
    public String toString() {
        return device + ":" + port;
    }
}
