package dev.weft.service.ethernet;

import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Finding;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.service.vpc.Vpc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a VPC's VRF or segment that shares a VNI with another, where that VNI was assigned to no VPC. */
record UnassignedVniCheck(FabricOwners owners, FabricReading reading, CheckResults results) {
    private record User(FabricObject definition, String device) {}

    void run() {
        Map<Integer, List<User>> users = new TreeMap<>();
        for (ObservedObject seen : reading.seen()) {
            FabricObject definition = reading.throughController() ? seen.object() : seen.definition();
            int vni = vniOf(definition);
            if (definition != null && vni > 1 && owners.ofVni(vni).isEmpty()) {
                users.computeIfAbsent(vni, first -> new ArrayList<>())
                        .add(new User(definition, owners.deviceOf(seen.object())));
            }
        }
        users.forEach((vni, all) -> {
            List<FabricObject> sharing =
                    all.stream().map(User::definition).distinct().toList();
            if (sharing.stream().map(FabricObject::key).distinct().count() > 1) {
                all.forEach(user -> check(user, vni, sharing));
            }
        });
    }

    private void check(User user, int vni, List<FabricObject> sharing) {
        FabricObject.Key key = user.definition().key();
        List<FabricObject> others =
                sharing.stream().filter(other -> !other.key().equals(key)).toList();
        ownerOf(user.definition())
                .ifPresent(vpc -> results.finding(
                        Finding.Kind.SHARED_VNI,
                        user.device(),
                        key,
                        key + " (" + vpc.path() + ") shares the VNI " + vni + " with "
                                + others.get(0).key(),
                        owners.remedy(vpc, user.device()),
                        Stream.concat(Stream.of(vpc), others.stream().flatMap(other -> ownerOf(other).stream()))
                                .map(Vpc::tenant)
                                .toArray(String[]::new)));
    }

    private Optional<Vpc> ownerOf(FabricObject definition) {
        return definition instanceof FabricObject.Segment segment
                ? owners.ofSegment(segment.name())
                : owners.ofVrf(definition.vrf());
    }

    /** A driver reports a missing VNI as 1. */
    private static int vniOf(@Nullable FabricObject object) {
        if (object instanceof FabricObject.Vrf vrf) {
            return vrf.vni().value();
        }
        return object instanceof FabricObject.Segment segment ? segment.vni().value() : 1;
    }
}
