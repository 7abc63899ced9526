package dev.weft.tenant;

import java.time.Instant;
import dev.weft.api.Labels;
/** An organisation that rents servers. Its name never changes, since tokens carry it. */
public record Tenant(String name, Quotas quotas, Labels labels, Instant createdAt) {}
