package dev.weft.domain.ethernet;

import dev.weft.platform.net.Asn;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Community;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The desired underlay configuration of one switch.
 *
 * @param leaf whether the switch terminates VXLAN tunnels, and advertises only its own routes
 * @param paths the number of equal-cost next hops over which it spreads traffic
 * @param breakout the number of ports into which each cage named here is split
 * @param multihoming whether servers may be bonded to it and a second leaf
 * @param nodePorts the server ports, which the underlay only brings up. Tenants' requests give them their networks and
 *     addresses
 */
public record SwitchUnderlay(
        SwitchName name,
        boolean leaf,
        Asn asn,
        Ip loopback,
        int paths,
        int breakout,
        boolean multihoming,
        List<String> nodePorts,
        List<Link> links,
        List<Gateway> gateways,
        Export export,
        @Nullable Collector telemetry) {

    /** @param peerAsn null on a link to a server, which does not speak BGP */
    public record Link(
            String port,
            InterfaceAddress address,
            Ip peer,
            @Nullable Asn peerAsn) {}

    public record Gateway(VlanId vlan, InterfaceAddress address, List<String> ports) {}

    /** @param onOthers the community that a spine adds to the routes that it passes on */
    public record Export(List<Cidr> own, List<Community> onOwn, Community onOthers) {}

    /**
     * The collector to which the switch sends its metrics.
     *
     * @param certificate the name under which the switch knows the collector's CA. Without one, it sends unencrypted
     */
    public record Collector(
            String address,
            int port,
            String vrf,
            @Nullable String certificate,
            @Nullable String key) {
        /** A switch cannot set a request header, so it sends its key as this label on its metrics. */
        public static final String KEY_LABEL = "weft_key";

        public Collector withKey(@Nullable String its) {
            return new Collector(address, port, vrf, certificate, its);
        }

        @Override
        public String toString() {
            return address + ":" + port;
        }
    }
}
