package dev.weft.core.isolation;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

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

    /** Returns a test of whether one of these accepts exactly this content on its device. */
    public static Predicate<Unreviewed> anyOf(List<Acceptance> acceptances) {
        Set<List<String>> accepted = acceptances.stream()
                .flatMap(acceptance -> acceptance.devices.stream().map(device -> List.of(acceptance.digest, device)))
                .collect(toSet());
        return part -> accepted.contains(List.of(part.digest(), part.device()));
    }
}
