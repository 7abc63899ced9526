package dev.weft.census;

import dev.weft.pool.Slot;
import org.jspecify.annotations.Nullable;

/**
 * Something that a device holds for an owner that Weft does not know.
 *
 * @param slot null for what is in no pool, such as a node
 */
record Stray(String what, String heldBy, @Nullable Slot slot) {
    static Stray of(Slot slot, String heldBy) {
        return new Stray(slot.toString(), heldBy, slot);
    }
}
