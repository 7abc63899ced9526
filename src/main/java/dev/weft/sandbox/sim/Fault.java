package dev.weft.sandbox.sim;

import dev.weft.platform.net.InvalidValue;
import java.util.stream.Stream;

/** How a simulated device misbehaves. */
public enum Fault {
    NONE,
    /** Drops the connection and does nothing. */
    DOWN,
    /** Does the write, and answers late. */
    SLOW,
    /** Rejects the write. */
    REJECT,
    /** Does the write, and drops the connection. */
    LOSE_REPLY;

    public static Fault named(String name) {
        return Stream.of(values())
                .filter(fault -> fault.name().replace('_', '-').equalsIgnoreCase(name.replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> new InvalidValue(
                        "mode", InvalidValue.quote(name) + " is not one of none, down, slow, reject, lose-reply"));
    }
}
