package dev.weft.domain.infiniband;

import dev.weft.platform.net.PKey;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The vendor-neutral settings of the InfiniBand fabric.
 *
 * @param storagePartitions the provider's own partitions, which every tenant's ports join as limited members
 * @param qos the QoS of tenants' partitions. Without it they keep the fabric's defaults
 * @param allowUnsafe whether to hand servers over although the preflight fails
 * @param discoverEvery how often the topology is discovered. Zero turns the schedule off
 * @param gather how long a membership change waits to be batched with others, since each write makes the subnet manager
 *     sweep the fabric
 */
@ConfigurationProperties(value = "weft.infiniband", ignoreUnknownFields = false)
public record InfinibandSettings(
        @DefaultValue List<PKey> storagePartitions,
        Partition.@Nullable Qos qos,
        @DefaultValue Hardening hardening,
        @DefaultValue("false") boolean allowUnsafe,
        @DefaultValue("15m") Duration discoverEvery,
        @DefaultValue("1s") Duration gather) {}
