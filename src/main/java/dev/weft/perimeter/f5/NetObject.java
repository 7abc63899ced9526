package dev.weft.perimeter.f5;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceJson;
import dev.weft.net.Cidr;
import dev.weft.net.InterfaceAddress;
import dev.weft.perimeter.FirewallPolicy;
import dev.weft.perimeter.RuleSheet;
import java.util.ArrayList;
import java.util.List;

/** An object of iControl REST, which AS3 cannot make. All of a VPC's are in {@code /Common}, under its policy's name. */
record NetObject(String collection, JsonNode body) {
    static final String VLAN = "vlan";
    /** In the order in which they are made; they are removed in reverse. */
    static final List<String> COLLECTIONS = List.of(VLAN, "route-domain", "self", "route");

    /** A BIG-IP has each tag once, so one VLAN spans the links to both leaves. */
    static List<NetObject> of(FirewallPolicy policy) {
        if (policy.isClosed()) {
            return List.of();
        }
        String name = policy.name();
        String vlan = "/Common/" + name;
        String domain = "%" + policy.domain();
        RuleSheet.Link first = policy.handoff().get(0);
        if (policy.handoff().stream()
                .anyMatch(link ->
                        link.firewallInterface() == null || !link.vlanTag().equals(first.vlanTag()))) {
            throw new Batch.TurnedDown(
                    false, "a hand-off to a BIG-IP needs one tag on all its links, and each link in the site file");
        }
        List<NetObject> all = new ArrayList<>(List.of(
                new NetObject(VLAN, named(name).put("tag", first.vlanTag().value()))));
        policy.handoff().stream()
                .map(RuleSheet.Link::firewallInterface)
                .distinct()
                .forEach(port -> all.add(new NetObject(
                        interfacesOf(name),
                        DeviceJson.object().put("name", port).put("tagged", true))));
        // Unconfirmed: that a strict domain reaches the outside through its parent, and is reached from there.
        ObjectNode routing =
                named(name).put("id", policy.domain()).put("strict", "enabled").put("parent", "/Common/0");
        routing.putArray("vlans").add(vlan);
        all.add(new NetObject("route-domain", routing));
        for (RuleSheet.Link link : policy.handoff()) {
            InterfaceAddress own = link.firewallAddress();
            all.add(new NetObject(
                    "self",
                    named(name + "_" + own.ip())
                            .put("address", own.ip() + domain + "/" + own.length())
                            .put("vlan", vlan)));
        }
        for (Cidr subnet : policy.subnets()) {
            all.add(new NetObject(
                    "route",
                    named(name + "_" + subnet.first() + "_" + subnet.length())
                            .put("network", subnet.first() + domain + "/" + subnet.length())
                            .put("gw", first.leafAddress().ip() + domain)));
        }
        return all;
    }

    static String interfacesOf(String vlan) {
        return VLAN + "/~Common~" + vlan + "/interfaces";
    }

    private static ObjectNode named(String name) {
        return DeviceJson.object().put("name", name).put("partition", "Common");
    }

    String path() {
        return collection
                + (COLLECTIONS.contains(collection) ? "/~Common~" : "/")
                + body.path("name").asText();
    }

    /** The device adds many fields of its own. */
    boolean isMetBy(NetObject held) {
        return body.propertyStream().allMatch(field -> field.getValue().equals(held.body.path(field.getKey())));
    }
}
