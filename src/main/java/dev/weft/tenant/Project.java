package dev.weft.tenant;

import java.time.Instant;
import dev.weft.api.Labels;
/** A group of a tenant's resources. Its quotas apply besides the tenant's. */
public record Project(String tenant, String name, Quotas quotas, Labels labels, Instant createdAt) {}
