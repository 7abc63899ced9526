package dev.weft.core.tenant;

import dev.weft.platform.http.Labels;
import java.time.Instant;

/** An organisation that rents servers. Its name never changes, since tokens carry it. */
public record Tenant(String name, Quotas quotas, Labels labels, Instant createdAt) {}
