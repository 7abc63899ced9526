package dev.weft.assurance.telemetry;

import java.util.Locale;

/**
 * Whose key came with some metrics.
 *
 * @param name a switch's name, an instance's ID, or what a collector is called
 */
public record Sender(Kind kind, String name) {
    public enum Kind {
        SWITCH,
        /** Speaks for its node's adapters, for as long as it has that node. */
        INSTANCE,
        /** Speaks for any device, and names it in each resource. */
        COLLECTOR
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + "." + name;
    }
}
