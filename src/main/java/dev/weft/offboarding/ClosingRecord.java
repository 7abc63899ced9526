package dev.weft.offboarding;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a tenant had when it was asked to leave.
 *
 * @param closedAt once reads have shown all of it gone
 */
public record ClosingRecord(
        String tenant,
        UUID operationId,
        String requestedBy,
        Instant requestedAt,
        @Nullable Instant closedAt,
        @Nullable String pkey,
        List<String> vpcs,
        List<String> nodes) {}
