package dev.weft.packets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.SwitchPort;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Has root on one server try every way into the management network of another tenant's servers. Each server's
 * management interface is set up from its config drive.
 *
 * @param friend a server of the intruder's own tenant
 */
record ManagementProbe(Server intruder, Server friend, List<Server> victims) {
    private static final String WEFT = "172.31.0.10";
    private static final String SERVICES_VLAN = "3951";
    private static final String SHARED_VLAN = "3952";

    record Server(String node, SwitchPort port, String vlan, String address, String gateway) {
        static Server of(String node, SwitchPort port, JsonNode configDrive) {
            JsonNode network = configDrive.at("/network_data/networks/1");
            return new Server(
                    node,
                    port,
                    configDrive.findValue("vlan_id").asText(),
                    network.path("ip_address").asText(),
                    network.at("/routes/0/gateway").asText());
        }

        String host() {
            return node + "." + vlan;
        }
    }

    /** Connects Weft and the management interfaces to a lab whose servers are already plugged in. */
    void connect(Testbed testbed) {
        testbed.then("port", intruder.port().leaf(), "swp40 weft", SERVICES_VLAN, SERVICES_VLAN);
        testbed.then("boot weft 172.31.0.1", WEFT + "/24");
        testbed.then("serve weft");
        List<Server> servers =
                Stream.concat(Stream.of(intruder, friend), victims.stream()).toList();
        servers.forEach(server -> tag(testbed, server, server.vlan(), server.gateway(), server.address() + "/26"));
        tag(testbed, intruder, victim().vlan(), "-", neighbourOfVictim() + "/26");
        tag(testbed, intruder, SHARED_VLAN, "172.31.64.1", "172.31.64.200/18");
        servers.forEach(server -> testbed.then("settle", server.host(), WEFT));
        testbed.then("settle", intruder.host(), friend.address());
        testbed.then("fetch", intruder.host(), WEFT, 80);
    }

    private static void tag(Testbed testbed, Server server, String vlan, String gateway, String address) {
        testbed.then("tag", server.port().leaf(), server.port().name(), server.node(), vlan);
        testbed.then("boot", server.node() + "." + vlan, gateway, address);
    }

    void intrude(Testbed testbed) {
        String targets = String.join(" ", victims.stream().map(Server::address).toList());
        String own = intruder.host();
        testbed.then("intrude their-tag", intruder.node() + "." + victim().vlan(), neighbourOfVictim(), targets);
        testbed.then("intrude shared-tag", intruder.node() + "." + SHARED_VLAN, "172.31.64.200", targets, WEFT);
        testbed.then("intrude gateway", own, intruder.address(), targets);
        testbed.then("ip -n", own, "address add", neighbourOfVictim() + "/32 dev eth0");
        testbed.then("intrude forged-tenant", own, neighbourOfVictim(), targets, WEFT);
        testbed.then("ip -n", own, "address add", "172.31.0.11/32 dev eth0");
        testbed.then("intrude forged-service", own, "172.31.0.11", targets);
    }

    /** All that a sound site lets through. */
    Set<String> allowed() {
        return Set.of(intruder.host() + " tcp80 weft");
    }

    private Server victim() {
        return victims.get(0);
    }

    private String neighbourOfVictim() {
        return Ip.of(victim().gateway()).plus(50).toString();
    }
}
