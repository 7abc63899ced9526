package dev.weft.domain.infiniband;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weft.core.tenant.Tenants;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.limits.RateLimits;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.PKey;
import dev.weft.platform.security.AccessScope;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Shows a tenant's partition as the fabric's manager has it now. */
@Service
public class PartitionService {
    private static final Logger LOG = LoggerFactory.getLogger(PartitionService.class);

    /** @param observedAt absent when the fabric could not be read */
    public record PartitionReport(
            @Nullable PKey pkey,
            List<PartitionMember> members,
            @Nullable Instant observedAt) {}

    /** @param observed whether the port is a full member at index 0, or null if the fabric could not be read */
    public record PartitionMember(
            String node,
            Guid guid,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Boolean observed) {}

    private final Tenants tenants;
    private final Partitions partitions;
    private final PartitionIntent intent;
    private final InfinibandService fabric;
    private final RateLimits limits;

    PartitionService(
            Tenants tenants,
            Partitions partitions,
            PartitionIntent intent,
            InfinibandService fabric,
            RateLimits limits) {
        this.limits = limits;
        this.tenants = tenants;
        this.partitions = partitions;
        this.intent = intent;
        this.fabric = fabric;
    }

    public PartitionReport of(Caller caller, String tenant) {
        AccessScope scope = caller.require(Permission.READ_NETWORKS);
        Optional<PKey> pkey = partitions.pkeyOf(tenants.get(caller, tenant).name());
        if (pkey.isPresent()) {
            limits.admitDeviceReads(caller, 1);
        }
        Optional<Partition> seen = pkey.flatMap(this::read);
        List<PartitionMember> members = intent.of(tenant).stream()
                .filter(desiredMembership -> scope.includes(tenant, desiredMembership.project()))
                .flatMap(desiredMembership -> desiredMembership.guids().stream()
                        .map(guid -> new PartitionMember(
                                desiredMembership.node(),
                                guid,
                                seen.map(it -> Partition.Membership.TENANT.equals(
                                                it.members().get(guid)))
                                        .orElse(null))))
                .toList();
        return new PartitionReport(pkey.orElse(null), members, seen.isPresent() ? Instant.now() : null);
    }

    private Optional<Partition> read(PKey pkey) {
        try {
            return Optional.of(fabric.driver().partitions(false).getOrDefault(pkey, Partition.ABSENT));
        } catch (DeviceUnavailable fault) {
            LOG.warn("{}", fault.getMessage());
            return Optional.empty();
        }
    }
}
