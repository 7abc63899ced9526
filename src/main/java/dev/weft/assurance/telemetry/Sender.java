package dev.weft.assurance.telemetry;

import java.util.Locale;

/**
 * The sender of some metrics, as identified by its key.
 *
 * @param name a switch's name, an instance's ID, or a collector's name
 */
public record Sender(Kind kind, String name) {
    public enum Kind {
        SWITCH,
        /** Reports on its node's adapters, for as long as the instance has that node. */
        INSTANCE,
        /** Reports on any device, and names the device in each OTLP resource. */
        COLLECTOR
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + "." + name;
    }
}
