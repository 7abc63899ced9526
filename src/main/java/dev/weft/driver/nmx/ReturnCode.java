package dev.weft.driver.nmx;

import java.util.List;
import java.util.Set;

/** The outcome of a call. NMX-C reports a refusal in the reply's header, under the gRPC status OK. */
record ReturnCode(int value) {
    static final ReturnCode SUCCESS = new ReturnCode(1);
    static final ReturnCode CONNECTION_NOT_VALID = new ReturnCode(10);
    static final ReturnCode RESOURCE_EXHAUSTED = new ReturnCode(15);

    private static final List<String> MEANINGS = List.of(
            "no code",
            "success",
            "bad parameter",
            "generic error",
            "not supported",
            "not initialised",
            "timeout",
            "version mismatch",
            "in use",
            "not configured",
            "connection not valid",
            "NVLink error",
            "bad resource",
            "resource in use",
            "resource not in use",
            "resource exhausted",
            "resource not ready",
            "partition exists",
            "partition ID in use",
            "partition ID not in use",
            "partition name in use",
            "partition name not in use",
            "partition ID and name disagree",
            "not ready");

    private static final Set<Integer> NOT_READY = Set.of(5, 6, 9, 10, 16, 23);
    private static final Set<Integer> CHANGED_SINCE_THE_READ = Set.of(13, 14, 17, 18, 19, 20, 21);

    /** Whether the controller may have made the change although it reports a failure. */
    boolean isTimeout() {
        return value == 6;
    }

    /** Whether the request may succeed later, after a new read. */
    boolean isPassing() {
        return NOT_READY.contains(value) || CHANGED_SINCE_THE_READ.contains(value);
    }

    @Override
    public String toString() {
        return "code " + value + (value >= 0 && value < MEANINGS.size() ? " (" + MEANINGS.get(value) + ")" : "");
    }
}
