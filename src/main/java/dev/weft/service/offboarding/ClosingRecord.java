package dev.weft.service.offboarding;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a tenant had when it was asked to leave.
 *
 * @param closedAt once reads have shown all of it gone, except for what is quarantined
 * @param allocations what the tenant had in each isolation domain, by {@code TenantAllocation.key}
 * @param quarantined what the provider has yet to clean up after the closing; the list empties as that is done
 */
public record ClosingRecord(
        String tenant,
        UUID operationId,
        String requestedBy,
        Instant requestedAt,
        @Nullable Instant closedAt,
        @Nullable String pkey,
        @JsonIgnore Map<String, String> allocations,
        List<String> vpcs,
        List<String> nodes,
        List<String> quarantined) {}
