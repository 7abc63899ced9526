package dev.weft.platform.site;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Range;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The provider's own networks for servers. Weft attaches servers' ports to them, and changes nothing else about them.
 */
public record ServerNetworks(Provisioning provisioning, Management management) {
    /**
     * The network on which a node is installed and wiped.
     *
     * @param segment the network's name in the fabric's controller
     * @param dhcpRelay the bare-metal controller's address, to which the segment must relay DHCP
     */
    public record Provisioning(String segment, int vlan, Ip dhcpRelay) {
        public Provisioning {
            SettingChecks.all(
                    () -> SettingChecks.required(segment, "server-networks.provisioning.segment"),
                    () -> SettingChecks.within(new Range(vlan, vlan), "server-networks.provisioning.vlan", 2, 4094),
                    () -> SettingChecks.required(dhcpRelay, "server-networks.provisioning.dhcp-relay"));
        }
    }

    /**
     * The tagged network over which a tenant's server reaches Weft and the portal.
     *
     * @param addresses the part of the gateway's network from which Weft allocates; its first and last address are not
     *     used
     * @param routes the prefixes that servers reach through the gateway
     */
    public record Management(
            String segment,
            int vlan,
            InterfaceAddress gateway,
            Cidr addresses,
            @DefaultValue List<Cidr> routes) {
        public Management {
            SettingChecks.all(
                    () -> SettingChecks.required(segment, "server-networks.management.segment"),
                    () -> SettingChecks.within(new Range(vlan, vlan), "server-networks.management.vlan", 2, 4094),
                    () -> SettingChecks.required(gateway, "server-networks.management.gateway"),
                    () -> SettingChecks.required(addresses, "server-networks.management.addresses"));
            if (!gateway.network().contains(addresses) || addresses.contains(gateway.ip()) || addresses.length() > 30) {
                throw new InvalidValue("server-networks.management.addresses " + addresses
                        + " must be a /30 or more inside " + gateway.network() + ", and leave out the gateway");
            }
        }

        /**
         * The prefixes that a server reaches over this network, which its tenant's subnets therefore must not overlap.
         */
        List<Cidr> ranges() {
            return Stream.concat(Stream.of(gateway.network()), routes.stream()).toList();
        }
    }

    public ServerNetworks {
        SettingChecks.all(
                () -> SettingChecks.required(provisioning, "weft.site.server-networks.provisioning"),
                () -> SettingChecks.required(management, "weft.site.server-networks.management"));
    }
}
