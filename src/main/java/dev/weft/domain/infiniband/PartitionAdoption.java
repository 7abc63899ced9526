package dev.weft.domain.infiniband;

import dev.weft.core.inventory.Hardware;
import dev.weft.core.inventory.Node;
import dev.weft.core.isolation.NodeGroupAdoption;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.PKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds the partitions that belong to no tenant, and makes one of them a tenant's. */
record PartitionAdoption(
        InfinibandDomain.Desired desired, Optional<InfinibandDomain.Observed> observed, Partitions partitions)
        implements NodeGroupAdoption {

    @Override
    public String key() {
        return PKeyAllocation.KEY;
    }

    @Override
    public String noun() {
        return "partition";
    }

    @Override
    public List<Group> unmanaged() {
        Map<Guid, Node> nodes = new HashMap<>();
        desired.site().nodes().values().forEach(node -> node.hardware().guids().forEach(guid -> nodes.put(guid, node)));
        return observed.stream()
                .flatMap(fabric -> fabric.partitions().entrySet().stream()
                        .filter(entry -> !fabric.storage().contains(entry.getKey())))
                .filter(entry -> !desired.pkeys().containsValue(entry.getKey()))
                .sorted(Comparator.comparingInt(entry -> entry.getKey().value()))
                .map(entry -> group(entry.getKey(), entry.getValue(), nodes))
                .toList();
    }

    private static Group group(PKey pkey, Partition partition, Map<Guid, Node> nodes) {
        List<String> conflicts = new ArrayList<>();
        Set<String> names = new TreeSet<>();
        new TreeMap<>(partition.members()).forEach((guid, membership) -> {
            Node node = nodes.get(guid);
            if (node == null) {
                conflicts.add("GUID " + guid + " is no node's");
            } else if (names.add(node.name())
                    && !node.hardware().guids().stream()
                            .allMatch(own -> Partition.Membership.TENANT.equals(
                                    partition.members().get(own)))) {
                conflicts.add("not every port of " + node.name() + " is a full member at index 0");
            }
        });
        return new Group(pkey.toString(), List.copyOf(names), conflicts);
    }

    @Override
    public boolean needsGroup(Hardware node) {
        return observed.isPresent() && !node.guids().isEmpty();
    }

    @Override
    public void adopt(String tenant, String pkey) {
        partitions.adopt(tenant, PKey.of(pkey));
    }
}
