package dev.weft.platform.net;

/** One end of a cable: a port of a switch or of a server. */
public record CableEndpoint(String device, String port) {
    public static CableEndpoint of(SwitchPort port) {
        return new CableEndpoint(port.leaf().value(), port.name());
    }

    @Override
    public String toString() {
        return device + ":" + port;
    }
}
