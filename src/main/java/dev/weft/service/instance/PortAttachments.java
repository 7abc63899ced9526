package dev.weft.service.instance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.site.Site;
import dev.weft.service.vpc.SubnetOccupancy;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Tells the VPC service on which ports and leaves each VPC has servers. */
@Component
class PortAttachments implements SubnetOccupancy {
    private final Instances instances;
    private final Nodes nodes;
    private final Site site;

    PortAttachments(Instances instances, Nodes nodes, Site site) {
        this.instances = instances;
        this.nodes = nodes;
        this.site = site;
    }

    @Override
    public Map<UUID, List<Occupant>> of(Collection<UUID> vpcIds) {
        List<Instance> all = vpcIds.isEmpty() ? List.of() : instances.inVpcs(vpcIds);
        Map<String, Node> held = all.isEmpty()
                ? Map.of()
                : nodes.named(all.stream().map(Instance::node).toList());
        return all.stream()
                .collect(groupingBy(
                        instance -> requireNonNull(instance.vpcId()),
                        flatMapping(
                                instance -> {
                                    Uplink uplink = requireNonNull(held.get(instance.node()))
                                            .hardware()
                                            .uplink();
                                    Set<SwitchName> leaves = leavesOf(uplink);
                                    boolean attached = instance.stages().ports() == Instance.PortStage.TENANT;
                                    return instance.nics().stream()
                                            .map(nic -> new Occupant(nic.subnetId(), uplink, leaves, attached));
                                },
                                toList())));
    }

    Set<SwitchName> leavesOf(Uplink uplink) {
        return uplink.ports().stream()
                .flatMap(port -> site.pairOf(port.leaf().value()).stream())
                .map(SwitchName::new)
                .collect(toSet());
    }
}
