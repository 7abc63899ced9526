package dev.weft.metal;

import static java.util.Objects.requireNonNull;

import dev.weft.infiniband.PartitionIntent;
import dev.weft.infiniband.PartitionIntent.Wish;
import dev.weft.inventory.Node;
import dev.weft.inventory.Nodes;
import dev.weft.net.Guid;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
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
    public Map<UUID, Wish> render(Set<UUID> subjects) {
        return wishes(instances.holding(subjects));
    }

    @Override
    public List<Wish> of(String tenant) {
        return List.copyOf(wishes(instances.ofTenant(tenant)).values());
    }

    private Map<UUID, Wish> wishes(List<Instance> all) {
        Map<String, Node> held = nodes.named(all.stream().map(Instance::node).toList());
        Map<UUID, Wish> wishes = new LinkedHashMap<>();
        for (Instance instance : all) {
            Node node = requireNonNull(held.get(instance.node()));
            List<Guid> guids = node.hardware().guids();
            wishes.put(
                    instance.id(),
                    new Wish(
                            instance.tenant(),
                            instance.project(),
                            node.name(),
                            Stream.concat(guids.stream(), node.retiredGuids().stream())
                                    .toList(),
                            instance.stages().inPartition() ? guids : List.of()));
        }
        return wishes;
    }
}
