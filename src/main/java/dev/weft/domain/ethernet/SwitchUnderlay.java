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
 * What one switch is to hold below the tenants' networks.
 *
 * @param leaf whether it ends tunnels, and advertises nothing but what is its own
 * @param paths over how many equal next hops it spreads traffic
 * @param breakout into how many ports each of the cages named here is split
 * @param multihoming whether servers may be bonded to it and a second leaf
 * @param nodePorts those that are brought up, and get their networks and addresses from tenants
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

    /** @param peerAsn none towards a server, which speaks no BGP */
    public record Link(
            String port,
            InterfaceAddress address,
            Ip peer,
            @Nullable Asn peerAsn) {}

    public record Gateway(VlanId vlan, InterfaceAddress address, List<String> ports) {}

    /** @param onOthers added to the routes that a spine passes on */
    public record Export(List<Cidr> own, List<Community> onOwn, Community onOthers) {}

    /**
     * Where the switch sends its metrics.
     *
     * @param certificate the name under which the switch knows the collector's CA; without one it sends in the clear
     */
    public record Collector(
            String address,
            int port,
            String vrf,
            @Nullable String certificate,
            @Nullable String key) {
        /** A switch can set no header, so its key travels as a label of its metrics. */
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
