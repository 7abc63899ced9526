package dev.weft.driver.nvue;

import static dev.weft.driver.nvue.SwitchConfig.prune;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.FabricObject.RoutedPort;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.http.Digest;
import dev.weft.platform.net.Mac;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.net.VlanId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Edits servers' ports in a switch's configuration. Throws {@link Batch.RejectedCall} for a change that the switch cannot
 * accept.
 */
record PortEditor(SwitchConfig config) {
    /**
     * The configuration of an unused port that Weft has declared. The description distinguishes it from the provider's
     * ports.
     */
    private static final JsonNode DECLARED = DeviceJson.parse("""
            {"type": "swp", "description": "weft-port", "link": {"state": {"up": {}}}}""");

    static Optional<String> ownBond(SwitchConfig config, Uplink uplink, String port) {
        return config.bondOf(port)
                .filter(bond ->
                        uplink.isBond() && config.link(bond).at("/bond/member").size() == 1);
    }

    /** @param before the port with only the networks that this change covers. Any other VLAN stays on the port */
    void set(Port wanted, Port before) {
        String port = wanted.uplink().ports().stream()
                .filter(it -> it.leaf().equals(config.name()))
                .findFirst()
                .orElseThrow()
                .name();
        Optional<String> bond = ownBond(config, wanted.uplink(), port);
        Set<Integer> vlans = config.vlansOf(config.link(bond.orElse(port)));
        boolean joins = wanted.networks().values().stream().anyMatch(vlan -> !vlans.contains(vlan.value()));
        before.networks().values().forEach(vlan -> vlans.remove(vlan.value()));
        wanted.networks().forEach((name, vlan) -> {
            if (config.tree().at(SwitchConfig.BRIDGE + "/vlan/" + vlan).isMissingNode()
                    || !config.segmentOn(vlan.value()).equals(name)) {
                throw new Batch.RejectedCall(false, "it has no segment " + name + " on VLAN " + vlan);
            }
            vlans.add(vlan.value());
        });
        if (!wanted.networks().isEmpty()) {
            requireFree(port, bond.isPresent());
        }
        String link = bond.orElse(port);
        if (wanted.uplink().isBond() && !wanted.networks().isEmpty()) {
            link = bond.orElse(bondName(port));
            prune(config.link(port), "bridge");
            bond(link, port, wanted, bond.isEmpty());
            // A bond in LACP bypass works without multihoming, so it is not required there and a server can always be
            // wiped.
            if (wanted.lacp() == Port.Lacp.REQUIRED && joins) {
                new Multihoming(config).require();
            }
        }
        bridge(link, vlans, wanted.untagged());
        if (vlans.isEmpty() && link.equals(bondName(port))) {
            prune(config.tree(), "interface", link);
        }
    }

    private static String bondName(String port) {
        return port.replaceFirst("^swp", "bond");
    }

    /** Both leaves derive the same Ethernet segment from the pair's names and the first port's number. */
    void bond(String name, String port, Port wanted, boolean isNew) {
        ObjectNode bond = config.tree().withObject("/interface").withObjectProperty(name);
        bond.withObject("/bond").put("lacp-bypass", config.dialect().flag(wanted.lacp() == Port.Lacp.FALLBACK));
        if (isNew) {
            if (bond.has("type")) {
                throw new Batch.RejectedCall(false, name + " exists, with other members than " + port);
            }
            List<SwitchPort> ends = wanted.uplink().ports().stream()
                    .sorted(Comparator.comparing(SwitchPort::toString))
                    .toList();
            Mac system = Mac.of("02"
                    + Digest.of(ends.get(0).leaf() + " " + ends.get(1).leaf()).substring(0, 10));
            int id = Pattern.compile("[0-9]+")
                    .matcher(ends.get(0).name())
                    .results()
                    .mapToInt(number -> Integer.parseInt(number.group()))
                    .reduce(0, (sum, n) -> 100 * sum + n);
            bond.put("type", "bond").withObject("/bond/member").putObject(port);
            config.dialect()
                    .enable(bond.withObject("/evpn/multihoming/segment"))
                    .put("local-id", id + (ends.get(0).name().matches("swp[0-9]+") ? 0 : 100_000))
                    .put("mac-address", system.toString());
        }
    }

    /** A port with no VLAN leaves the bridge altogether, or it would inherit every one. */
    void bridge(String link, Set<Integer> vlans, @Nullable VlanId untagged) {
        prune(config.link(link), "bridge");
        if (vlans.isEmpty()) {
            return;
        }
        ObjectNode member = ((ObjectNode) config.link(link)).withObject(SwitchConfig.BRIDGE);
        if (untagged != null && vlans.equals(Set.of(untagged.value()))) {
            member.put("access", untagged.value());
            return;
        }
        vlans.forEach(vlan -> member.withObjectProperty("vlan").putObject(vlan.toString()));
        if (untagged == null) {
            member.put("untagged", "none");
        } else {
            member.put("untagged", untagged.value());
        }
    }

    void leave(String link, int vlan) {
        Set<Integer> vlans = config.vlansOf(config.link(link));
        int untagged = SwitchConfig.untaggedOn(config.link(link));
        if (vlans.remove(vlan)) {
            bridge(link, vlans, untagged == 0 || untagged == vlan ? null : new VlanId(untagged));
        }
    }

    void route(RoutedPort wanted) {
        String port = wanted.port().name();
        unroute(port);
        requireFree(port, false);
        if (config.link(port).has("bridge")) {
            throw new Batch.RejectedCall(false, port + " is in other use, in the bridge");
        }
        ObjectNode link = (ObjectNode) config.link(port);
        config.dialect().vrfHolder(link).put("vrf", wanted.vrf());
        link.withObjectProperty(config.dialect().ip).putObject("address").putObject(String.valueOf(wanted.address()));
        filter(port, "inbound", wanted.filter());
    }

    /** Removes the address together with the VRF, or the port would keep its address in the underlay's default VRF. */
    void unroute(String name) {
        JsonNode link = config.link(name);
        if (config.dialect().vrfOf(link).equals("default")) {
            return;
        }
        filter(name, "", Filter.NONE);
        if (name.matches("swp[0-9s]+|bond[0-9s]+")) {
            ((ObjectNode) link).remove(List.of("vrf", config.dialect().ip));
        } else {
            prune(config.tree(), "interface", name);
        }
    }

    void filter(String link, String direction, Filter filter) {
        String acl = NvueAcl.nameFor(link);
        GroupAcls groups = new GroupAcls(config);
        groups.leave(link);
        prune(config.link(link), "acl");
        prune(config.tree(), "acl", acl);
        prune(config.tree(), "acl", NvueAcl.inboundNameFor(link));
        if (filter instanceof Filter.Group group) {
            groups.join(link, group);
        } else if (filter instanceof Filter.ServicesOnly only) {
            ObjectNode acls = config.tree().withObjectProperty("acl");
            acls.set(acl, NvueAcl.write(only.toHosts()));
            acls.set(NvueAcl.inboundNameFor(link), NvueAcl.write(only.fromHosts()));
            ((ObjectNode) config.link(link)).set("acl", NvueAcl.bindingsOfBothWays(link));
        } else if (filter instanceof Filter.Entries entries) {
            config.tree().withObjectProperty("acl").set(acl, NvueAcl.write(entries));
            ((ObjectNode) config.link(link)).putObject("acl").putObject(acl).putObject(direction);
        }
    }

    /**
     * Adds a port to the configuration if it is not there. The configuration lists only declared ports, and the others
     * are down.
     */
    void declare(String port) {
        if (config.isBrokenOut(port)) {
            throw new Batch.RejectedCall(false, port + " is broken out; name one of its parts, such as " + port + "s0");
        }
        if (config.link(port).isMissingNode()) {
            if (!port.startsWith("swp") || !config.operational().ports().get().contains(port)) {
                throw new Batch.RejectedCall(false, "it has no port " + port);
            }
            config.tree().withObjectProperty("interface").set(port, DECLARED.deepCopy());
        }
    }

    void undeclareUnused() {
        config.links(DECLARED::equals)
                .filter(port -> config.bondOf(port).isEmpty() && !config.hasSubinterfaces(port))
                .forEach(port -> prune(config.tree(), "interface", port));
    }

    /** A mistake in the inventory must not turn a spine link into a server's port. */
    void requireFree(String port, boolean inOwnBond) {
        declare(port);
        JsonNode link = config.link(port);
        if (config.isUplink(port)
                || !config.addressesOf(link).isEmpty()
                || (!inOwnBond && config.bondOf(port).isPresent())) {
            throw new Batch.RejectedCall(false, port + " is in other use, routed or in a bond");
        }
    }
}
