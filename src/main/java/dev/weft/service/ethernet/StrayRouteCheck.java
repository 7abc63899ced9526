package dev.weft.service.ethernet;

import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Finding;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.service.vpc.Vpc;
import java.util.Optional;
import java.util.UUID;

/** Reports free-form text that routes between a VPC and any other VRF, wherever on the fabric that text is. */
record StrayRouteCheck(FabricOwners owners, FabricReading reading, CheckResults results) {
    void run() {
        reading.parts().forEach(part -> part.routes().forEach(route -> check(part, route)));
    }

    private void check(ConfigPart source, ConfigPart.Route route) {
        Optional<Vpc> owner = owners.ofVrf(route.vrf());

        // Reconciling a VPC rewrites the text of its own segments, and no other text.
        UUID remedy = source.subject() instanceof ConfigPart.OfSegment segment
                ? owners.ofSegment(segment.name())
                        .map(vpc -> owners.remedy(vpc, source.device()))
                        .orElse(null)
                : null;
        // Junos writes an L after a four-byte number.
        owners.namedIn(route.command().replaceAll("(?<=[0-9])L:", ":"))
                .filter(other -> !owner.equals(Optional.of(other)))
                .forEach(other -> results.finding(
                        Finding.Kind.ROUTE_LEAK,
                        source.device(),
                        source.path() + ", for VRF " + route.vrf(),
                        "%s gives VRF %s (%s) the command '%s', which names %s"
                                .formatted(
                                        source.path(),
                                        route.vrf(),
                                        owner.map(Vpc::path).orElse("no tenant's"),
                                        route.command(),
                                        other.path()),
                        remedy,
                        owner.map(Vpc::tenant).orElse(null),
                        other.tenant()));
    }
}
