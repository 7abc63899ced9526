package dev.weft.service.instance;

import static java.util.Objects.requireNonNull;

import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.domain.infiniband.PartitionIntent;
import dev.weft.domain.infiniband.PartitionIntent.DesiredMembership;
import dev.weft.platform.net.Guid;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Renders which of each instance's GUIDs are wanted in its tenant's partition. */
@Component
@Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
class GuidIntent implements PartitionIntent {
    private final Instances instances;
    private final Nodes nodes;

    GuidIntent(Instances instances, Nodes nodes) {
        this.instances = instances;
        this.nodes = nodes;
    }

    @Override
    public Map<UUID, DesiredMembership> render(Set<UUID> subjects) {
        return membershipsOf(instances.holding(subjects));
    }

    @Override
    public List<DesiredMembership> of(String tenant) {
        return List.copyOf(membershipsOf(instances.ofTenant(tenant)).values());
    }

    @Override
    public Map<Guid, String> tenantsByGuid() {
        Map<Guid, String> tenants = new HashMap<>();
        membershipsOf(instances.holdingNodes().stream()
                        .filter(instance -> instance.vpcId() != null)
                        .toList())
                .values()
                .forEach(membership -> membership.guids().forEach(guid -> tenants.put(guid, membership.tenant())));
        return tenants;
    }

    @Override
    @Transactional(propagation = Propagation.MANDATORY)
    public void setWanted(UUID instanceId, boolean inPartition) {
        instances.stagePartition(instanceId, inPartition);
    }

    private Map<UUID, DesiredMembership> membershipsOf(List<Instance> all) {
        Map<String, Node> held = nodes.named(all.stream().map(Instance::node).toList());
        Map<UUID, DesiredMembership> desiredMemberships = new LinkedHashMap<>();
        for (Instance instance : all) {
            Node node = requireNonNull(held.get(instance.node()));
            List<Guid> guids = node.hardware().guids();
            desiredMemberships.put(
                    instance.id(),
                    new DesiredMembership(
                            instance.tenant(),
                            instance.project(),
                            node.name(),
                            Stream.concat(guids.stream(), node.retiredGuids().stream())
                                    .toList(),
                            instance.stages().inPartition() ? guids : List.of()));
        }
        return desiredMemberships;
    }
}
