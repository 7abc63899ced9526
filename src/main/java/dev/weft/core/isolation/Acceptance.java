package dev.weft.core.isolation;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * An admin's statement that some unreviewed configuration connects no tenants.
 *
 * @param devices the devices on which it holds. A device leaves this list when its content changes
 */
public record Acceptance(
        UUID id,
        String digest,
        String system,
        List<String> devices,
        String path,
        List<String> content,
        String reason,
        String acceptedBy,
        Instant acceptedAt) {
    /** Only a person vouches for what is accepted. */
    @JsonProperty
    public Source source() {
        return Source.ATTESTED;
    }
}
