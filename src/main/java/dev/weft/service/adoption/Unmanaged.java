package dev.weft.service.adoption;

import dev.weft.core.isolation.Gap;
import dev.weft.core.isolation.NodeGroupAdoption;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.Uplink;
import dev.weft.service.vpc.PrecreatedNetwork;
import java.util.List;
import java.util.Map;

/**
 * The networks and partitions on the devices that belong to no tenant, with the conflicts that prevent adopting each.
 */
public record Unmanaged(List<Network> networks, List<Members> partitions, List<Gap> unknown) {
    public record Network(
            String vrf,
            L3Vni l3Vni,
            List<PrecreatedNetwork.RegisteredSegment> segments,
            List<Server> servers,
            List<String> conflicts) {}

    /** @param segments the segments that its port is in, starting with the untagged one */
    public record Server(String node, Uplink port, List<String> segments) {}

    public record Members(String pkey, List<String> nodes, List<String> conflicts) {}

    /** @param groups the unmanaged groups of nodes, by the field that names one in an adoption */
    static Unmanaged of(List<Network> networks, Map<String, List<NodeGroupAdoption.Group>> groups, List<Gap> unknown) {
        return new Unmanaged(
                networks,
                groups.getOrDefault("pkey", List.of()).stream()
                        .map(group -> new Members(group.id(), group.nodes(), group.conflicts()))
                        .toList(),
                unknown);
    }

    Network network(String vrf, String field) {
        return networks.stream()
                .filter(network -> network.vrf().equals(vrf))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Problem.NOT_FOUND, field, "the fabric has no unmanaged VRF " + InvalidValue.quote(vrf)));
    }
}
