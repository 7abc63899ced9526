package dev.weft.operation;

import dev.weft.sync.Need;
import java.util.List;

/** A feature's part in a dry run. */
public interface Rehearsal {
    /**
     * Runs the device steps of the reservation's flow in their order, and hands over each one's need before it runs the
     * next. Other features' flows have none.
     */
    void rehearse(Reservation reservation, Syncs syncs);

    /** Stands in for the syncs, and waits for nothing. */
    @FunctionalInterface
    interface Syncs {
        /** Needs that would share a pass. */
        void all(List<Need> needs);

        default void of(Need need) {
            all(List.of(need));
        }
    }
}
