package dev.weft.service.adoption;

import dev.weft.core.isolation.Gap;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.PKey;
import dev.weft.platform.net.Uplink;
import dev.weft.service.vpc.PrecreatedNetwork;
import java.util.List;

/** What the frontend fabric and the UFM hold for no tenant of Weft's, and what stands in the way of adopting each. */
public record Unmanaged(List<Network> networks, List<Members> partitions, List<Gap> unknown) {
    public record Network(
            String vrf,
            L3Vni l3Vni,
            List<PrecreatedNetwork.RegisteredSegment> segments,
            List<Server> servers,
            List<String> conflicts) {}

    /** @param segments the untagged one first */
    public record Server(String node, Uplink port, List<String> segments) {}

    public record Members(PKey pkey, List<String> nodes, List<String> conflicts) {}

    Network network(String vrf, String field) {
        return networks.stream()
                .filter(network -> network.vrf().equals(vrf))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Problem.NOT_FOUND, field, "the fabric has no unmanaged VRF " + InvalidValue.quote(vrf)));
    }
}
