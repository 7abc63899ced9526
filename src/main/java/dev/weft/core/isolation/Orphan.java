package dev.weft.core.isolation;

import dev.weft.core.pool.PoolValue;
import org.jspecify.annotations.Nullable;

/**
 * Something that a device holds for an owner that Weft does not know.
 *
 * @param slot null for what is in no pool, such as a node
 */
public record Orphan(String what, String heldBy, @Nullable PoolValue poolValue) {
    public static Orphan of(PoolValue poolValue, String heldBy) {
        return new Orphan(poolValue.toString(), heldBy, poolValue);
    }
}
