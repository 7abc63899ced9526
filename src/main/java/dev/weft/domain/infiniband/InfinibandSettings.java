package dev.weft.domain.infiniband;

import dev.weft.platform.net.PKey;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param storagePartitions the provider's own, which every tenant's ports join as limited members
 * @param qos for tenants' partitions; without it they keep the fabric's defaults
 * @param allowUnsafe hand servers over although the preflight fails
 * @param discoverEvery zero turns the schedule off
 * @param gather how long a change of membership waits for others, since each write makes the subnet manager sweep
 */
@ConfigurationProperties(value = "weft.infiniband", ignoreUnknownFields = false)
public record InfinibandSettings(
        @DefaultValue List<PKey> storagePartitions,
        Partition.@Nullable Qos qos,
        @DefaultValue Hardening hardening,
        @DefaultValue("false") boolean allowUnsafe,
        @DefaultValue("15m") Duration discoverEvery,
        @DefaultValue("1s") Duration gather) {}
