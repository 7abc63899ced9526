package dev.weft.assurance.telemetry;

/** A measurement that Weft keeps for a port or a sensor, independent of the sender's name for it. */
public enum Signal {
    RECEIVED_BYTES(Kind.COUNT, "Bytes received"),
    SENT_BYTES(Kind.COUNT, "Bytes sent"),
    ERRORS(Kind.COUNT, "Packets with errors"),
    DROPS(Kind.COUNT, "Packets discarded"),
    BUFFER_DROPS(Kind.COUNT, "Packets discarded because no buffer was free"),
    ECN_MARKS(Kind.COUNT, "Packets marked for congestion"),
    PAUSES(Kind.COUNT, "PFC pause frames, sent and received"),
    UP(Kind.STATE, "1 while the link is up"),
    SPEED_BITS(Kind.LEVEL, "The link's speed, in bits a second"),
    BUFFER_OCCUPANCY(Kind.LEVEL, "Buffer in use, in the sender's unit"),
    TEMPERATURE(Kind.LEVEL, "Temperature, in the sender's unit"),
    FAN_SPEED(Kind.LEVEL, "A fan's speed, in the sender's unit"),
    FAN_OK(Kind.STATE, "1 while the fan is present and healthy"),
    POWER(Kind.LEVEL, "A power supply's output, in the sender's unit"),
    POWER_OK(Kind.STATE, "1 while the power supply is present and healthy");

    public enum Kind {
        COUNT,
        LEVEL,
        /** A state is healthy only if its value is exactly 1. For example, a link that is down is reported as 2. */
        STATE
    }

    private final Kind kind;
    private final String help;

    Signal(Kind kind, String help) {
        this.kind = kind;
        this.help = help;
    }

    public Kind kind() {
        return kind;
    }

    public String help() {
        return help;
    }

    public boolean isOfPort() {
        return compareTo(TEMPERATURE) < 0;
    }
}
