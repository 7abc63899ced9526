package dev.weft.service.ethernet;

import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Finding;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.service.vpc.Vpc;
import java.util.Optional;
import java.util.UUID;
/** Reports free-form text that routes between a VPC and any other VRF, wherever on the fabric that text is. */
record StrayRouteCheck(FabricOwners owners, FabricReading reading, CheckResults results) {
    void run() {
        reading.all(FabricObject.StrayRoute.class).forEach(this::check);
    }

    private void check(FabricObject.StrayRoute route) {
        Optional<Vpc> owner = owners.ofVrf(route.of());
        ConfigPart source = route.source();
        // Reconciling a VPC rewrites the text of its own segments, and no other text.
        UUID remedy = source.subject() instanceof ConfigPart.OfSegment segment
                ? owners.ofSegment(segment.name())
                        .map(vpc -> owners.remedy(vpc, source.device()))
                        .orElse(null)
                : null;
        owners.namedIn(route.command())
                .filter(other -> !owner.equals(Optional.of(other)))
                .forEach(other -> results.finding(
                        Finding.Kind.ROUTE_LEAK,
                        source.device(),
                        source.path() + ", for VRF " + route.of(),
                        "%s gives VRF %s (%s) the command '%s', which names %s"
                                .formatted(
                                        source.path(),
                                        route.of(),
                                        owner.map(Vpc::path).orElse("no tenant's"),
                                        route.command(),
                                        other.path()),
                        remedy,
                        owner.map(Vpc::tenant).orElse(null),
                        other.tenant()));
    }
}
