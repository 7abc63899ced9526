package dev.weft.driver.f5;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Range;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Traces a connection's first packet through the simulator's objects, following F5's manuals. Where the manuals are
 * unclear about ICMP at a listener, the packet is assumed to pass.
 */
record Packets(JsonNode device) {
    static final String DROPPED = "dropped";
    static final String ANSWERED_BY_THE_DEVICE = "answered by the device";

    private record Packet(int domain, String protocol, Ip source, Ip destination, int port) {}

    /** Returns the VLAN on which the packet leaves, or else what happens to it. */
    String send(String vlan, String protocol, String source, String destination, int port) {
        JsonNode domain = all("route-domain")
                .filter(each -> each.path("vlans").toString().contains("/" + vlan + "\""))
                .findFirst()
                .orElse(domain(0));
        Packet packet = new Packet(domain.path("id").asInt(), protocol, Ip.of(source), Ip.of(destination), port);
        if (protocol.equals("icmp") && all("ltm/virtual-address").anyMatch(address -> answers(address, packet))) {
            return ANSWERED_BY_THE_DEVICE;
        }
        String first = verdict(domain, packet);
        Optional<JsonNode> listener = all("ltm/virtual")
                .filter(each -> takes(each, vlan, packet))
                .max(Comparator.comparing(each -> each.has("pool")));
        if (first.equals("drop") || listener.isEmpty()) {
            return DROPPED;
        }
        boolean judged = !first.equals("accept-decisively") && !protocol.equals("icmp");
        if (judged && verdict(listener.get(), packet).equals("drop")) {
            return DROPPED;
        }
        if (!listener.get().has("pool")) {
            return route(packet.domain(), packet.destination());
        }
        String member = named("ltm/pool", listener.get().path("pool"))
                .at("/members/0/address")
                .asText();
        boolean strict = Stream.of(domain, domain(domainOf(member)))
                .anyMatch(each -> each.path("strict").asText().equals("enabled"));
        return strict ? DROPPED : route(domainOf(member), cidrOf(member).first());
    }

    private static boolean answers(JsonNode address, Packet packet) {
        return address.path("icmpEcho").asText().equals("enabled")
                && holds(address.path("address").asText(), packet.domain(), packet.destination());
    }

    private boolean takes(JsonNode listener, String vlan, Packet packet) {
        String address = all("ltm/virtual-address")
                .filter(each -> listener.path("destination").asText().equals(fullPath(each) + ":0"))
                .findFirst()
                .orElseThrow()
                .path("address")
                .asText();
        return holds(address, packet.domain(), packet.destination())
                && holds(listener.path("source").asText(), packet.domain(), packet.source())
                && isProtocol(listener, packet)
                && (!listener.has("vlansEnabled")
                        || listener.path("vlans").toString().contains("/" + vlan + "\""));
    }

    /** AFM accepts what no rule matches. */
    private String verdict(JsonNode context, Packet packet) {
        return named("security/firewall/policy", context.path("fwEnforcedPolicy"))
                .path("rules")
                .valueStream()
                .flatMap(rule -> rule.has("ruleList")
                        ? named("security/firewall/rule-list", rule.path("ruleList"))
                                .path("rules")
                                .valueStream()
                        : Stream.of(rule))
                .filter(rule -> !rule.path("status").asText().equals("disabled") && isProtocol(rule, packet))
                .filter(rule -> names(rule.at("/source/addresses"))
                        .allMatch(its -> holds(its, packet.domain(), packet.source())))
                .filter(rule -> names(rule.at("/destination/addresses"))
                        .allMatch(its -> holds(its, packet.domain(), packet.destination())))
                .filter(rule -> names(rule.at("/destination/ports"))
                        .allMatch(ports -> Range.of(ports).overlaps(Range.of("" + packet.port()))))
                .map(rule -> rule.path("action").asText())
                .findFirst()
                .orElse("accept");
    }

    /** Looks for a route in the route domain, and then in its parent. Domain 0 leads to the outside. */
    private String route(int domain, Ip destination) {
        return all("route")
                .filter(route -> holds(route.path("network").asText(), domain, destination))
                .map(route -> domain(domainOf(route.path("gw").asText()))
                        .at("/vlans/0")
                        .asText())
                .map(vlan -> vlan.replace("/Common/", ""))
                .findFirst()
                .orElseGet(() -> domain == 0 ? "external" : route(0, destination));
    }

    private static boolean isProtocol(JsonNode object, Packet packet) {
        return Stream.of("any", packet.protocol())
                .anyMatch(object.path("ipProtocol").asText()::equals);
    }

    private static boolean holds(String addresses, int domain, Ip ip) {
        return domainOf(addresses) == domain && cidrOf(addresses).contains(ip);
    }

    private static int domainOf(String address) {
        return address.contains("%") ? Integer.parseInt(address.replaceAll(".*%|/.*", "")) : 0;
    }

    private static Cidr cidrOf(String address) {
        String bare = address.replaceAll("%\\d+", "");
        return bare.equals("any") ? Cidr.ANY : Cidr.of(bare.contains("/") ? bare : bare + "/32");
    }

    private JsonNode domain(int id) {
        return all("route-domain")
                .filter(each -> each.path("id").asInt() == id)
                .findFirst()
                .orElseThrow();
    }

    private JsonNode named(String collection, JsonNode path) {
        return all(collection)
                .filter(each -> fullPath(each).equals(path.asText()))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private static String fullPath(JsonNode object) {
        return Stream.of("partition", "subPath", "name")
                .filter(object::has)
                .map(part -> "/" + object.path(part).asText())
                .reduce("", String::concat);
    }

    private static Stream<String> names(JsonNode list) {
        return list.findValuesAsText("name").stream();
    }

    private Stream<JsonNode> all(String collection) {
        return device.path(collection).valueStream();
    }
}
