package dev.weft.platform.http;

import dev.weft.platform.net.InvalidValue;
import java.time.Instant;

/** Validates the times in a request. */
public final class Times {
    private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59Z");

    private Times() {}

    /** Refuses the years that Java can represent but the database cannot read. */
    public static Instant check(Instant time) {
        if (time.isBefore(FIRST) || time.isAfter(LAST)) {
            throw new InvalidValue(time + " is outside the years 1 to 9999");
        }
        return time;
    }
}
