package dev.weft.driver.ndfc;

import static java.util.stream.Collectors.toSet;

import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.Cidr;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Rejects a change that would let a tenant reach a switch's SSH or API. Only changes that bring new addresses to a
 * switch are checked, so that on an exposed switch an ACL can still be tightened and everything can still be removed.
 */
record GatewayGuard(SwitchInventory inventory, SwitchConfigs configs, ServiceChecks services) {

    List<Rejection> refusals(List<Change> changes) {
        Set<FabricObject> readdressed = changes.stream()
                .filter(change -> change.wanted() instanceof Segment)
                .map(Change::object)
                .collect(toSet());
        List<Rejection> refusals = new ArrayList<>();
        for (Change change : changes) {
            List<Cidr> ranges = newRanges(change, readdressed);
            if (!ranges.isEmpty()) {
                AttachmentKey attachmentKey = AttachmentKey.of(change);
                inventory
                        .serialOf(attachmentKey.leaf())
                        .flatMap(serial -> services.check(serial, configs, its -> its.objectionTo(ranges)))
                        .ifPresent(no -> refusals.add(new Rejection(
                                attachmentKey.name(),
                                attachmentKey.leaf().value(),
                                no.passing(),
                                "on " + attachmentKey.leaf() + ": " + no.reason())));
            }
        }
        return refusals;
    }

    private static List<Cidr> newRanges(Change change, Set<FabricObject> readdressed) {
        if (change.definition() instanceof Segment segment
                && segment.gateway() != null
                && (change.isCreation() || readdressed.contains(segment))) {
            return List.of(segment.gateway().network());
        }
        List<Cidr> ranges = new ArrayList<>();
        if (change.wanted() instanceof VrfPlacement wanted) {
            ranges.addAll(NxosRouting.remoteRanges(wanted.routing()));
        }
        if (change.actual() != null && change.actual().object() instanceof VrfPlacement actual) {
            ranges.removeAll(NxosRouting.remoteRanges(actual.routing()));
        }
        return ranges;
    }
}
