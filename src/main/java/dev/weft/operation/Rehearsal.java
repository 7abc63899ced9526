package dev.weft.operation;

import dev.weft.sync.Need;
import java.util.stream.Stream;

/** A feature's part in a dry run. */
public interface Rehearsal {
    /** Runs the device steps of the reservation's flow, without waiting for any. Other features' flows have none. */
    Stream<Need> runSteps(Reservation reservation);
}
