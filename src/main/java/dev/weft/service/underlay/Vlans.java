package dev.weft.service.underlay;

import static dev.weft.platform.net.InvalidValue.checkBetween;
import static dev.weft.platform.net.InvalidValue.required;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.VlanId;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A VLAN and a subnet on each leaf, counted up from the first leaf's.
 *
 * @param gatewayHost the leaf's own host number in its subnet
 */
public record Vlans(VlanId firstVlan, Cidr firstSubnet, Integer gatewayHost) {
    public Vlans {
        checkBetween(required(firstVlan, "firstVlan").value(), "firstVlan", 2, 4094);
        if (required(firstSubnet, "firstSubnet").length() > 30 || firstSubnet.length() < 8) {
            throw new InvalidValue("firstSubnet", firstSubnet + " is not between a /8 and a /30");
        }
        checkBetween(required(gatewayHost, "gatewayHost"), "gatewayHost", 1, (int) firstSubnet.size() - 2);
    }

    /** @param field the path of these VLANs in the design, for error messages */
    List<FabricLayout.Segment> on(List<String> leaves, String field) {
        int lastVlan = firstVlan.value() + leaves.size() - 1;
        if (lastVlan > 4094
                || firstSubnet.first().value() + leaves.size() * firstSubnet.size() - 1
                        > Cidr.ANY.last().value()) {
            throw new Refusal(
                    Problem.POOL_EXHAUSTED,
                    field,
                    "%d leaves need as many VLANs and subnets, and there is no room for them after VLAN %s and %s"
                            .formatted(leaves.size(), firstVlan, firstSubnet));
        }
        return IntStream.range(0, leaves.size())
                .mapToObj(i -> {
                    Cidr subnet = new Cidr(firstSubnet.first().plus(i * firstSubnet.size()), firstSubnet.length());
                    return new FabricLayout.Segment(
                            leaves.get(i),
                            new VlanId(firstVlan.value() + i),
                            subnet,
                            subnet.first().plus(gatewayHost));
                })
                .toList();
    }
}
