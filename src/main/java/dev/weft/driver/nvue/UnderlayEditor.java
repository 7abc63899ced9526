package dev.weft.driver.nvue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.SwitchUnderlay;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.Community;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes an underlay into a switch's configuration. It takes over the ports that it names, and leaves all others. */
record UnderlayEditor(SwitchConfig config, SwitchUnderlay wanted) {
    private static final String BGP = "/vrf/default/router/bgp";
    private static final String OWN = "weft-underlay-own";
    private static final String EXPORT = "weft-underlay-export";
    private static final Pattern PORT = Pattern.compile("(swp[0-9]+)(s[0-9])?");
    private static final int MTU = 9216;
    private static final int USUAL_PATHS = 64;
    private static final int MOST_PATHS = 128;
    private static final String ROCE_PRIORITY = "3";

    void write() {
        identity();
        export();
        wanted.links().forEach(this::route);
        wanted.gateways().forEach(this::gateway);
        wanted.nodePorts().forEach(this::declare);
        if (wanted.multihoming()) {
            new Multihoming(config)
                    .enable(wanted.links().stream()
                            .filter(link -> link.peerAsn() != null)
                            .map(SwitchUnderlay.Link::port)
                            .toList());
        }
        if (wanted.telemetry() != null) {
            telemetry(wanted.telemetry());
        }
    }

    private ObjectNode at(String pointer) {
        return config.tree().withObject(pointer);
    }

    private ObjectNode enable(String pointer) {
        return config.dialect().enable(at(pointer));
    }

    private void identity() {
        String self = wanted.loopback().toString();
        ObjectNode loopbacks =
                at("/interface/lo").put("type", "loopback").withObject("/" + config.dialect().ip + "/address");
        loopbacks.remove(config.tree().at("/router/bgp/router-id").asText() + "/32");
        loopbacks.putObject(self + "/32");
        enable("/router/bgp").put("autonomous-system", wanted.asn().value()).put("router-id", self);
        enable(BGP)
                .withObject("/path-selection/multipath")
                .put("aspath-ignore", config.dialect().flag(true));
        enable(BGP + "/address-family/ipv4-unicast")
                .withObject("/multipaths")
                .put("ebgp", wanted.paths() > USUAL_PATHS ? MOST_PATHS : USUAL_PATHS);
        enable(BGP + "/address-family/ipv4-unicast/redistribute/connected");
        enable(BGP + "/address-family/l2vpn-evpn");
        if (wanted.leaf()) {
            enable("/evpn");
            enable("/nve/vxlan").withObject("/source").put("address", self);
            enable("/router/vrr");
            at(SwitchConfig.BRIDGE).put("type", "vlan-aware");
        }
    }

    /**
     * Writes the export policy. It assumes, without confirmation, that NVUE takes {@code additive} as a member of the
     * set of communities.
     */
    private void export() {
        ObjectNode list = at("/router/policy/prefix-list").putObject(OWN).putObject("rule");
        wanted.export()
                .own()
                .forEach(prefix -> list.putObject(Integer.toString(list.size() + 1))
                        .put("action", "permit")
                        .putObject("match")
                        .putObject(prefix.toString()));
        ObjectNode rules = at("/router/policy/route-map").putObject(EXPORT).putObject("rule");
        permit(rules, wanted.export().onOwn().stream().map(Community::toString))
                .putObject("match")
                .put("type", "ipv4")
                .put("ip-prefix-list", OWN);
        if (!wanted.leaf()) {
            permit(rules, Stream.of(wanted.export().onOthers().toString(), "additive"));
        }
    }

    private static ObjectNode permit(ObjectNode rules, Stream<String> communities) {
        ObjectNode rule = rules.putObject(Integer.toString(10 * (rules.size() + 1)));
        rule.withObject("/action/permit");
        communities.forEach(rule.withObject("/set/community")::putObject);
        return rule;
    }

    private void route(SwitchUnderlay.Link link) {
        if (config.link(link.port()).has("bridge")) {
            throw inUse(link.port());
        }
        config.underlayPeersOn(link.port()).stream()
                .filter(peer -> !peer.equals(link.peer().toString()))
                .forEach(this::forget);
        port(link.port())
                .withObjectProperty(config.dialect().ip)
                .putObject("address")
                .putObject(link.address().toString());
        if (link.peerAsn() != null) {
            String neighbor = BGP + "/neighbor/" + link.peer();
            at(neighbor).put("type", "numbered").put("remote-as", link.peerAsn().value());
            at(neighbor + "/address-family/ipv4-unicast/policy/outbound").put("route-map", EXPORT);
            enable(neighbor + "/address-family/l2vpn-evpn");
        }
    }

    private void forget(String peer) {
        if (at(BGP + "/neighbor").path(peer).has("password")) {
            throw new Batch.RejectedCall(
                    false,
                    "its neighbour " + peer
                            + " has a password, which Weft cannot read and so could not restore; remove the neighbour by hand");
        }
        at(BGP + "/neighbor").remove(peer);
    }

    private void gateway(SwitchUnderlay.Gateway gateway) {
        int vlan = gateway.vlan().value();
        String label = "underlay-" + vlan;
        if (config.tree().at(SwitchConfig.BRIDGE + "/vlan").has(gateway.vlan().toString())
                && !config.segmentOn(vlan).equals(label)) {
            throw new Batch.RejectedCall(false, "VLAN " + vlan + " is in use already, as " + config.segmentOn(vlan));
        }
        at(SwitchConfig.BRIDGE)
                .withObjectProperty("vlan")
                .withObjectProperty(gateway.vlan().toString());
        at("/interface/vlan" + vlan)
                .put("type", "svi")
                .put("vlan", vlan)
                .put("description", label)
                .withObjectProperty(config.dialect().ip)
                .putObject("address")
                .putObject(gateway.address().toString());
        for (String name : gateway.ports()) {
            if (config.isUplink(name) || !Set.of(vlan).containsAll(config.vlansOf(config.link(name)))) {
                throw inUse(name);
            }
            port(name).withObject(SwitchConfig.BRIDGE).put("access", vlan);
        }
    }

    private ObjectNode port(String name) {
        Matcher parts = PORT.matcher(name);
        if (!parts.matches()) {
            throw new Batch.RejectedCall(false, name + " is not a Cumulus Linux port; plan with firstPort swp1");
        }
        if (!config.dialect().vrfOf(config.link(name)).equals("default")
                || config.bondOf(name).isPresent()
                || config.hasSubinterfaces(name)
                || config.isBrokenOut(name)) {
            throw inUse(name);
        }
        breakOut(parts.group(1));
        ObjectNode port = at("/interface/" + name).put("type", "swp");
        port.withObject("/link").put("mtu", MTU).putObject("state").putObject("up");
        return port;
    }

    /**
     * Brings a node's port up, so that LLDP shows its cable. Any configuration that a tenant or the provider has on it
     * is kept.
     */
    private void declare(String name) {
        Matcher parts = PORT.matcher(name);
        if (parts.matches() && (parts.group(2) != null) == (wanted.breakout() > 1) && !config.isBrokenOut(name)) {
            breakOut(parts.group(1));
            ObjectNode link = at("/interface/" + name).put("type", "swp").withObject("/link");
            if (!link.has("mtu")) {
                link.put("mtu", MTU);
            }
            if (!link.has("state")) {
                link.withObject("/state/up");
            }
        }
    }

    private void breakOut(String cage) {
        if (wanted.breakout() > 1) {
            if (config.link(cage).has("bridge")
                    || !config.addressesOf(config.link(cage)).isEmpty()
                    || config.bondOf(cage).isPresent()) {
                throw inUse(cage);
            }
            at("/interface/" + cage)
                    .put("type", "swp")
                    .withObject("/link/breakout")
                    .retain(wanted.breakout() + "x")
                    .withObjectProperty(wanted.breakout() + "x");
        }
    }

    private static Batch.RejectedCall inUse(String port) {
        return new Batch.RejectedCall(false, port + " is in other use");
    }

    /**
     * Telemetry has always been turned on with {@code state: enabled}, even in releases that otherwise use {@code
     * enable: on}.
     */
    private void telemetry(SwitchUnderlay.Collector collector) {
        boolean recent = config.dialect() == Dialect.FROM_5_15;
        ObjectNode all = at("/system/telemetry");
        ObjectNode grpc = all.withObject("/export")
                .put("vrf", collector.vrf())
                .withObject("/otlp")
                .put("state", "enabled")
                .withObject("/grpc");
        grpc.withObject("/destination").withObjectProperty(collector.address()).put("port", collector.port());
        grpc.put("insecure", collector.certificate() == null ? "enabled" : "disabled");
        if (collector.certificate() != null) {
            grpc.put(recent ? "certificate" : "cert-id", collector.certificate());
        }
        all.withObject("/label/weft_switch").put("description", wanted.name().value());
        if (collector.key() != null) {
            all.withObject("/label/" + SwitchUnderlay.Collector.KEY_LABEL).put("description", collector.key());
        }
        Stream.of("interface-stats", "platform-stats", "buffer-stats")
                .limit(recent ? 3 : 2)
                .forEach(group ->
                        all.withObjectProperty(group).withObject("/export").put("state", "enabled"));
        Stream.of("/egress-buffer/traffic-class", "/switch-priority")
                .forEach(set -> all.withObject("/interface-stats" + set).withObjectProperty(ROCE_PRIORITY));
    }
}
