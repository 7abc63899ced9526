package dev.weft.core.tenant;

import dev.weft.platform.http.Labels;
import java.time.Instant;

/** A group of a tenant's resources. Its quotas apply in addition to the tenant's. */
public record Project(String tenant, String name, Quotas quotas, Labels labels, Instant createdAt) {}
