package dev.weft.service.instance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricIntent;
import dev.weft.platform.net.Uplink;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** Loads the tenants' management segments and renders them for the fabric. */
@Component
class ManagementIntent implements FabricIntent {
    private final ManagementSegments segments;
    private final Nodes nodes;
    private final PortAttachments attachments;
    private final BareMetalService metal;

    ManagementIntent(ManagementSegments segments, Nodes nodes, PortAttachments attachments, BareMetalService metal) {
        this.segments = segments;
        this.nodes = nodes;
        this.attachments = attachments;
        this.metal = metal;
    }

    @Override
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    public Map<UUID, DesiredState> render(Fabric fabric, Set<UUID> subjects) {
        Map<UUID, DesiredState> desiredStates = new HashMap<>();
        if (fabric == Fabric.FRONTEND) {
            renderers(subjects).forEach((id, renderer) -> desiredStates.put(id, renderer.whole()));
        }
        return desiredStates;
    }

    Map<UUID, ManagementRenderer> renderers(Collection<UUID> segmentIds) {
        List<ManagementSegment> all = segments.withIds(segmentIds);
        if (all.isEmpty()) {
            return Map.of();
        }
        Map<String, Node> held = nodes.named(all.stream()
                .flatMap(segment -> segment.members().stream())
                .map(ManagementSegment.Member::node)
                .toList());
        return all.stream()
                .collect(toMap(
                        ManagementSegment::id,
                        segment -> new ManagementRenderer(
                                segment,
                                segment.filter(metal.networks().management()),
                                uplinks(segment, held, ManagementSegment.Member::inVpc)
                                        .collect(toSet()),
                                uplinks(segment, held, ManagementSegment.Member::attached)
                                        .flatMap(uplink -> attachments.leavesOf(uplink).stream())
                                        .collect(toSet()))));
    }

    private static Stream<Uplink> uplinks(
            ManagementSegment segment, Map<String, Node> held, Predicate<ManagementSegment.Member> which) {
        return segment.members().stream()
                .filter(which)
                .map(member ->
                        requireNonNull(held.get(member.node())).hardware().uplink());
    }
}
