package dev.weft.service.instance;

import static java.util.stream.Collectors.toSet;

import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.ServerScope;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.Uplink;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Renders one management segment. It has no flow of its own: each server's request covers the segment on that server's
 * leaves, and the last server to leave removes the rest.
 *
 * @param servers the ports that may be in the segment
 * @param occupied the leaves of the ports that should be in it now
 */
record ManagementRenderer(ManagementSegment segment, Filter filter, Set<Uplink> servers, Set<SwitchName> occupied) {

    DesiredState whole() {
        return desiredState(segment.isInUse() ? objectsOn(occupied) : List.of(), occupied, null);
    }

    /** Returns what a request about one server's port must also bring about, if anything. */
    Optional<DesiredState> forServer(UUID instanceId, Set<SwitchName> leaves) {
        return segment.members().stream()
                .filter(member -> member.instanceId().equals(instanceId) && member.wasConnected())
                .findFirst()
                .flatMap(member -> forMember(member, leaves));
    }

    /** A server that is leaving only removes, so that nothing which the fabric refuses to create can hold it back. */
    private Optional<DesiredState> forMember(ManagementSegment.Member member, Set<SwitchName> leaves) {
        if (member.attached()) {
            return Optional.of(narrowed(objectsOn(leaves), leaves));
        }
        if (member.inVpc()) {
            return Optional.of(leaves.stream()
                            .filter(leaf -> !occupied.contains(leaf))
                            .collect(toSet()))
                    .filter(vacated -> !vacated.isEmpty())
                    .map(vacated -> narrowed(List.of(), vacated));
        }
        return segment.isInUse() ? Optional.empty() : Optional.of(desiredState(List.of(), leaves, null));
    }

    private List<FabricObject> objectsOn(Set<SwitchName> leaves) {
        List<FabricObject> objects = new ArrayList<>(List.of(segment.definition()));
        leaves.forEach(leaf -> objects.add(new SegmentPlacement(
                segment.ids().name(), segment.vrf(), leaf, segment.ids().vlan(), filter, Set.of())));
        return objects;
    }

    private DesiredState narrowed(List<FabricObject> wanted, Set<SwitchName> leaves) {
        return desiredState(wanted, leaves, new ServerScope(leaves, null, Set.of(), Set.of()));
    }

    private DesiredState desiredState(List<FabricObject> wanted, Set<SwitchName> homes, @Nullable ServerScope scope) {
        return new DesiredState(segment.vrf(), false, Set.of(segment.ids().name()), wanted, servers, homes, scope);
    }
}
