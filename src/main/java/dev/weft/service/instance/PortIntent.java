package dev.weft.service.instance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.domain.ethernet.DesiredPort;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricIntent;
import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.FabricObject.Port.Lacp;
import dev.weft.domain.ethernet.FabricObject.SharedSegment;
import dev.weft.domain.ethernet.ServerScope;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.net.VlanId;
import dev.weft.platform.site.ServerNetworks;
import dev.weft.service.vpc.SegmentIds;
import dev.weft.service.vpc.Subnet;
import dev.weft.service.vpc.VpcIntent;
import dev.weft.service.vpc.Vpcs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** Renders each instance's frontend port, with what its VPC and its management segment need on that port's leaves. */
@Component
class PortIntent implements FabricIntent {
    private final Instances instances;
    private final Nodes nodes;
    private final Vpcs vpcs;
    private final VpcIntent vpcIntent;
    private final PortAttachments attachments;
    private final BareMetalService metal;
    private final ManagementIntent management;

    PortIntent(
            Instances instances,
            Nodes nodes,
            Vpcs vpcs,
            VpcIntent vpcIntent,
            PortAttachments attachments,
            BareMetalService metal,
            ManagementIntent management) {
        this.instances = instances;
        this.nodes = nodes;
        this.vpcs = vpcs;
        this.vpcIntent = vpcIntent;
        this.attachments = attachments;
        this.metal = metal;
        this.management = management;
    }

    @Override
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    public Map<UUID, DesiredState> render(Fabric fabric, Set<UUID> subjects) {
        List<Instance> all = fabric == Fabric.FRONTEND ? instances.holding(subjects) : List.of();
        if (all.isEmpty()) {
            return Map.of();
        }
        Map<String, Node> held = nodes.named(all.stream().map(Instance::node).toList());
        Set<UUID> vpcIds =
                all.stream().map(Instance::vpcId).filter(Objects::nonNull).collect(toSet());
        Map<UUID, DesiredState> ofVpcs = vpcIntent.render(fabric, vpcIds);
        Map<UUID, SegmentIds> segments = vpcs.holding(vpcIds).stream()
                .flatMap(vpc -> vpc.subnets().stream())
                .collect(toMap(Subnet::id, Subnet::segment));
        Map<UUID, ManagementRenderer> ofSegments = management.renderers(all.stream()
                .map(Instance::managementSegment)
                .filter(Objects::nonNull)
                .collect(toSet()));
        return all.stream().collect(toMap(Instance::id, instance -> {
            Optional<ManagementRenderer> own =
                    Optional.ofNullable(instance.managementSegment()).map(ofSegments::get);
            DesiredPort desiredPort = plug(
                    requireNonNull(held.get(instance.node())).hardware().uplink(),
                    instance.stages().ports(),
                    instance.nics().stream()
                            .map(nic -> requireNonNull(segments.get(nic.subnetId())))
                            .toList(),
                    own.filter(any -> instance.vpcId() != null)
                            .map(renderer -> renderer.segment().ids()));
            // Outside its VPC, an instance must not depend on changes that other operations are making there.
            DesiredState ofPort =
                    instance.vpcId() == null || instance.stages().ports() == Instance.PortStage.PROVISIONING
                            ? DesiredState.of(ServerScope.on(desiredPort))
                            : requireNonNull(ofVpcs.get(instance.vpcId())).narrowedTo(ServerScope.on(desiredPort));
            return ofPort.alongWith(
                    own.flatMap(renderer -> renderer.forServer(instance.id(), desiredPort.leaves())).stream()
                            .toList());
        }));
    }

    /** @param own the tenant's management segment, unless the server is on the shared one */
    private DesiredPort plug(
            Uplink uplink, Instance.PortStage stage, List<SegmentIds> subnets, Optional<SegmentIds> own) {
        ServerNetworks site = metal.networks();
        SharedSegment provisioning = new SharedSegment(
                site.provisioning().segment(),
                new VlanId(site.provisioning().vlan()),
                Set.of(site.provisioning().dhcpRelay()));
        SharedSegment shared = new SharedSegment(
                site.management().segment(), new VlanId(site.management().vlan()), Set.of());
        Map<String, VlanId> tenant = new HashMap<>();
        tenant.put(
                own.map(SegmentIds::name).orElse(shared.name()),
                own.map(SegmentIds::vlan).orElse(shared.vlan()));
        subnets.forEach(subnet -> tenant.put(subnet.name(), subnet.vlan()));
        Set<String> known = Stream.concat(tenant.keySet().stream(), Stream.of(provisioning.name(), shared.name()))
                .collect(toSet());
        Set<SwitchName> leaves = attachments.leavesOf(uplink);
        return switch (stage) {
            case NONE -> new DesiredPort(new Port(uplink, Map.of(), null, Lacp.NONE, false), known, List.of(), leaves);
            case PROVISIONING ->
                new DesiredPort(
                        new Port(
                                uplink,
                                Map.of(provisioning.name(), provisioning.vlan()),
                                provisioning.vlan(),
                                uplink.isBond() ? Lacp.FALLBACK : Lacp.NONE,
                                false),
                        known,
                        List.of(provisioning),
                        leaves);
            case TENANT ->
                new DesiredPort(
                        new Port(
                                uplink,
                                tenant,
                                subnets.get(0).vlan(),
                                uplink.isBond() ? Lacp.REQUIRED : Lacp.NONE,
                                false),
                        known,
                        own.isPresent() ? List.of() : List.of(shared),
                        leaves);
        };
    }
}
