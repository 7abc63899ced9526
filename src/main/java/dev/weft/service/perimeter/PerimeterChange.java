package dev.weft.service.perimeter;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.net.InvalidValue;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A request to change a VPC's perimeter. It is approved and applied as a whole.
 *
 * @param remove the IDs of rules in force
 * @param reason required when rules are added
 * @param expiresAt when the added rules are removed again
 */
public record PerimeterChange(
        @Nullable List<Traffic> add,
        @Nullable List<UUID> remove,
        @Nullable String reason,
        @Nullable Instant expiresAt) {
    private static final int MOST_ADDED = 50;
    private static final int MAX_REASON_LENGTH = 500;
    private static final Instant LATEST = Instant.parse("2100-01-01T00:00:00Z");

    public PerimeterChange {
        int adding = add == null ? 0 : add.size();
        if (adding == 0 && (remove == null || remove.isEmpty())) {
            throw new InvalidValue("add", "give rules to add, or the IDs of rules to remove");
        }
        if (adding > MOST_ADDED) {
            throw new InvalidValue("add", adding + " rules are too many for one approval; the limit is " + MOST_ADDED);
        }
        checkReason(reason, adding > 0);
        if (expiresAt != null) {
            if (adding == 0 || !expiresAt.isBefore(LATEST)) {
                throw new InvalidValue("expiresAt", "only added rules can expire, and before " + LATEST);
            }
            expiresAt = expiresAt.truncatedTo(ChronoUnit.SECONDS);
        }
    }

    private static void checkReason(@Nullable String reason, boolean needed) {
        if (needed && (reason == null || reason.isBlank())) {
            throw new InvalidValue("reason", "say why the access is needed; the approver reads it");
        }
        if (reason != null
                && (reason.length() > MAX_REASON_LENGTH || reason.chars().anyMatch(Character::isISOControl))) {
            throw new InvalidValue("reason", "a reason is one line of at most " + MAX_REASON_LENGTH + " characters");
        }
    }

    List<Traffic> additions() {
        return requireNonNullElse(add, List.of());
    }

    List<UUID> removals() {
        return requireNonNullElse(remove, List.of());
    }
}
