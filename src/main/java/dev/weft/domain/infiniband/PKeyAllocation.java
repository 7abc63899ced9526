package dev.weft.domain.infiniband;

import dev.weft.core.isolation.TenantAllocation;
import dev.weft.platform.net.PKey;
import java.util.Optional;

/** A tenant's PKey, which it has from its creation until it is offboarded. */
record PKeyAllocation(Partitions partitions, InfinibandService fabric) implements TenantAllocation {
    static final String KEY = "pkey";

    @Override
    public String key() {
        return KEY;
    }

    @Override
    public Optional<String> valueFor(String tenant) {
        return partitions.pkeyOf(tenant).map(PKey::toString);
    }

    @Override
    public String describe(String pkey) {
        return "PKey " + pkey;
    }

    @Override
    public Optional<String> remainingUse(String pkey) {
        Partition held = fabric.isConfigured() ? fabric.partitions().get(PKey.of(pkey)) : null;
        return held == null || held.members().isEmpty()
                ? Optional.empty()
                : Optional.of(describe(pkey) + " still has members that Weft did not add; remove them in UFM: "
                        + held.members().keySet());
    }

    @Override
    public void release(String tenant) {
        partitions.release(tenant);
    }

    @Override
    public void abandon(String tenant) {
        partitions.letGo(tenant);
    }
}
