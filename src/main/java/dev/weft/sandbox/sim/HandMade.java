package dev.weft.sandbox.sim;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.net.Ip;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A VRF that was created in the controller by hand, and is fully deployed.
 *
 * @param firstVlan the VRF's VLAN. Its networks take the following ones, and every VNI is its VLAN plus 900,000
 * @param handoffTag the tag of a link to the firewall on each switch, if there is one
 * @param gateways the gateway addresses; one network is created for each
 * @param spares the number of further networks, which have no gateway and are attached nowhere
 */
public record HandMade(
        String vrf,
        int firstVlan,
        List<String> switches,
        @Nullable Integer handoffTag,
        List<String> gateways,
        int spares) {
    /** @param gateway empty for a spare */
    public record Network(String name, int vlan, String gateway) {}

    public static int vniOf(int vlan) {
        return 900_000 + vlan;
    }

    public List<Network> networks() {
        return IntStream.range(0, gateways.size() + spares)
                .mapToObj(i -> new Network(
                        vrf + "-net" + (i + 1), firstVlan + 1 + i, i < gateways.size() ? gateways.get(i) : ""))
                .toList();
    }

    /** @param host 1 for the switch's end of the link, and 2 for the firewall's */
    public Ip linkAddress(int side, int host) {
        return Ip.of("100.127.0.0").plus((2L * requireNonNull(handoffTag) + side) * 4 + host);
    }
}
