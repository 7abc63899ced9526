package dev.weft.core.operation;

import dev.weft.core.sync.SyncCommand;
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
        void all(List<SyncCommand> commands);

        default void of(SyncCommand command) {
            all(List.of(command));
        }
    }
}
