package dev.weft.sandbox.ndfc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A VRF that somebody made in the controller by hand, deployed and settled.
 *
 * @param firstVlan the VRF's; its networks take the following ones, and every VNI is 900,000 more than its VLAN
 * @param handoffTag the tag of a link to the firewall on each switch, if there is one
 * @param gateways one network for each
 * @param spares so many further networks, without a gateway and attached nowhere
 */
public record HandMade(
        String vrf,
        int firstVlan,
        List<String> switches,
        @Nullable Integer handoffTag,
        List<String> gateways,
        int spares) {}
