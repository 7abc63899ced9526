package dev.weft.domain.nvlink;

import dev.weft.platform.net.TrayPosition;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node of the inventory that is in an NVLink domain.
 *
 * @param position null if the inventory does not say which tray the node is
 * @param recorded the GPUs that it had when Weft last placed it. Empty if Weft never has
 * @param mayChange whether other GPUs are expected, because the node has been in maintenance since
 * @param free whether it can be given to a tenant. A node in maintenance is not free, and may be in use outside Weft
 */
record Tray(
        String node,
        @Nullable TrayPosition position,
        Set<GpuUid> recorded,
        boolean mayChange,
        boolean free,
        TrayIntent.@Nullable Holder holder) {
    boolean isHeldBy(String tenant) {
        return holder != null && holder.tenant().equals(tenant);
    }

    /** Whether its GPUs may be in this tenant's partition. */
    boolean isConnectedTo(String tenant) {
        return holder != null && holder.connected() && isHeldBy(tenant);
    }

    /** The tenant in whose partition its GPUs should be. Without one, they should be parked. */
    Optional<String> wantedBy() {
        return Optional.ofNullable(holder).filter(TrayIntent.Holder::wanted).map(TrayIntent.Holder::tenant);
    }

    /** Whether no tenant's system and no other owner's work can be running on it, so that its GPUs can be moved. */
    boolean isIdle() {
        return holder == null ? free : !holder.wanted() && !holder.mayRun();
    }

    String parkingName() {
        return DesiredDomain.PARKING_PREFIX + node;
    }
}
