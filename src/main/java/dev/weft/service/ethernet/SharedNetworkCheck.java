package dev.weft.service.ethernet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Fact;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.Source;
import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.platform.net.Hostlist;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.site.ServerNetworks;
import dev.weft.service.instance.Instance;
import dev.weft.service.instance.ManagementSegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Says which management network each server is on, and that none runs on the provisioning network. Two tenants on the
 * provider's shared management network are a breach that has no remedy, because only a new installation can give a
 * server another address.
 */
record SharedNetworkCheck(FabricOwners owners, FabricReading reading, CheckResults results) {

    void run() {
        ServerNetworks networks = owners.site.serverNetworks();
        if (networks == null || owners.fabric != Fabric.FRONTEND) {
            return;
        }
        Map<Uplink, Port> ports = reading.ports();
        Set<SwitchName> unread = reading.unreadSwitches();
        Map<String, List<Instance>> onShared = new TreeMap<>();
        for (Instance server : owners.intent.servers().values()) {
            Port port = ports.get(owners.intent.hardwareOf(server).uplink());
            if (port != null
                    && port.networks().containsKey(networks.management().segment())) {
                onShared.computeIfAbsent(server.tenant(), first -> new ArrayList<>())
                        .add(server);
            }
            if (port != null && server.vpcId() != null && Collections.disjoint(port.leaves(), unread)) {
                describe(server, port, networks);
            }
        }
        if (onShared.size() > 1) {
            onShared.keySet().forEach(tenant -> reportSharing(tenant, onShared, networks.management()));
        }
        if (!onShared.isEmpty()) {
            checkSharedGateway(onShared.keySet(), networks.management());
        }
    }

    private void describe(Instance server, Port port, ServerNetworks networks) {
        for (String network : port.networks().keySet()) {
            owners.managementSegment(network)
                    .filter(segment -> segment.id().equals(server.managementSegment()))
                    .ifPresent(segment -> results.fact(
                            Fact.Kind.MANAGEMENT,
                            server.asSubject(),
                            server.node() + " is on a management segment of its tenant's own, " + segment.subnet(),
                            "segment " + network + " in VRF " + segment.vrf()));
        }
        if (port.networks().containsKey(networks.management().segment())) {
            results.fact(
                    Fact.Kind.MANAGEMENT,
                    server.asSubject(),
                    server.node() + " is on the provider's shared management network, "
                            + networks.management().gateway().network(),
                    "segment " + networks.management().segment());
        }
        if (server.mayRun()
                && !port.open()
                && !port.networks().containsKey(networks.provisioning().segment())) {
            results.fact(
                    Fact.Kind.MANAGEMENT,
                    server.asSubject(),
                    server.node() + " is not on the provisioning network",
                    port.key() + " does not carry segment "
                            + networks.provisioning().segment());
        }
    }

    private void reportSharing(String tenant, Map<String, List<Instance>> onShared, ServerNetworks.Management shared) {
        results.finding(
                Finding.Kind.SHARED_MANAGEMENT,
                results.system(),
                "segment " + shared.segment() + " of " + tenant,
                "%s has %s on the shared management network %s, as do the servers of %s. Replace them to get a segment of its own"
                        .formatted(
                                tenant,
                                Hostlist.of(requireNonNull(onShared.get(tenant)).stream()
                                        .map(Instance::node)
                                        .toList()),
                                shared.segment(),
                                onShared.keySet().stream()
                                        .filter(other -> !other.equals(tenant))
                                        .collect(joining(", "))),
                null,
                tenant);
    }

    /**
     * The shared network's gateway is the provider's. Unless it filters, a server there can send to any tenant's segment
     * with the address of a service, which no filter on that segment can tell from the service's own packets.
     */
    private void checkSharedGateway(Set<String> sharers, ServerNetworks.Management shared) {
        String attester = shared.gatewayFilterAttestedBy();
        for (ManagementSegment segment : owners.managementSegments()) {
            if (Set.of(segment.tenant()).containsAll(sharers)
                    || segment.members().stream().noneMatch(ManagementSegment.Member::attached)) {
                continue;
            }
            if (attester == null || attester.isBlank()) {
                results.unknown(
                        "segment " + shared.segment(),
                        segment.tenant(),
                        "Another tenant's servers on the shared management network may send to those of "
                                + segment.tenant()
                                + " through its gateway. Filter that gateway and set"
                                + " weft.site.server-networks.management.gateway-filter-attested-by, or replace those servers");
            } else {
                segment.members().stream()
                        .filter(ManagementSegment.Member::attached)
                        .flatMap(member ->
                                Stream.ofNullable(owners.intent.servers().get(member.node())))
                        .forEach(server -> results.facts().add(attested(server, attester)));
            }
        }
    }

    private Fact attested(Instance server, String attester) {
        return new Fact(
                Fact.Kind.MANAGEMENT,
                server.tenant(),
                server.project(),
                server.id(),
                server.node(),
                "The gateway of the shared management network routes nothing to " + server.node(),
                Source.ATTESTED,
                results.system(),
                "attested by " + attester);
    }
}
