package dev.weft.core.isolation;

import dev.weft.core.pool.PoolValue;
import org.jspecify.annotations.Nullable;

/**
 * An object on a device whose owner is not in Weft's database.
 *
 * @param heldBy what uses it on the device
 * @param poolValue the ID or address that it occupies, or null for what belongs to no pool, such as a node
 */
public record Orphan(String what, String heldBy, @Nullable PoolValue poolValue) {
    public static Orphan of(PoolValue poolValue, String heldBy) {
        return new Orphan(poolValue.toString(), heldBy, poolValue);
    }
}
