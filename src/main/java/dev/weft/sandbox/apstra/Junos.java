package dev.weft.sandbox.apstra;

import static dev.weft.sandbox.apstra.Store.idOf;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Renders one leaf's configuration from a copy of the blueprint: its routed part, and then the configlets. */
final class Junos {
    private static final Pattern TARGET = Pattern.compile("target:([0-9]+):");
    private static final Pattern FILTER_IN_USE = Pattern.compile("filter input (\\S+)");

    private final Store.Copy copy;
    private final Racks racks;
    private final String leaf;
    private final Map<String, StringBuilder> interfaces = new TreeMap<>();
    private final Map<String, StringBuilder> unitsByZone = new TreeMap<>();
    private final StringBuilder filters = new StringBuilder();

    Junos(Store.Copy copy, Racks racks, String leaf) {
        this.copy = copy;
        this.racks = racks;
        this.leaf = leaf;
    }

    /** The unit of lo0 that a zone has on every leaf. */
    static int loopbackOf(JsonNode zone) {
        return zone.path("vlan_id").asInt();
    }

    String render() {
        copy.all(Store.NETWORKS).forEach(this::gateway);
        copy.all(Store.POINTS).stream()
                .map(Store::idOf)
                .filter(point -> Racks.systemAt(point).equals("sys-" + leaf))
                .forEach(this::links);
        String instances = List.copyOf(unitsByZone.keySet()).stream()
                .map(zone -> instance(copy.get(Store.ZONES, zone)))
                .collect(joining());
        StringBuilder ports = new StringBuilder();
        interfaces.forEach(
                (name, units) -> ports.append(block(name.matches("irb|lo0") ? name : "replace: " + name, units)));
        return block("system", "host-name " + leaf + ";\n")
                + block("interfaces", ports)
                + block("routing-instances", instances)
                + (filters.isEmpty() ? "" : block("firewall", block("family inet", filters)))
                + "------BEGIN SECTION CONFIGLETS------\n"
                + configlets("system")
                + "------BEGIN SECTION SET AND DELETE BASED CONFIGLETS------\n"
                + configlets("set_based_system");
    }

    /** Apstra does not parse a configlet, so only the switch finds a target without its L, or a missing filter. */
    boolean failsToCommit() {
        String commands = configlets("set_based_system");
        return TARGET.matcher(commands).results().anyMatch(target -> Long.parseLong(target.group(1)) > 65_535)
                || FILTER_IN_USE
                        .matcher(commands)
                        .results()
                        .map(use -> "filter " + use.group(1) + " ")
                        .anyMatch(filter -> !commands.contains(filter)
                                && !configlets("system").contains(filter));
    }

    private void gateway(ObjectNode network) {
        for (JsonNode binding : network.path("bound_to")) {
            if (binding.path("system_id").asText().equals(racks.bindingOf(leaf))
                    && network.hasNonNull("virtual_gateway_ipv4")) {
                int vlan = binding.path("vlan_id").asInt();
                String address = network.path("virtual_gateway_ipv4").asText() + "/"
                        + Cidr.of(network.path("ipv4_subnet").asText()).length();
                unit(
                        network.path("security_zone_id").asText(),
                        "irb",
                        vlan,
                        block("family inet", "address " + address + ";\n" + policies(network, vlan))
                                + (network.path("ipv6_enabled").asBoolean() ? "family inet6;\n" : ""));
            }
        }
    }

    /** A policy is an input filter on the gateway of its source, so one without a source renders nothing. */
    private String policies(ObjectNode source, int vlan) {
        StringBuilder terms = new StringBuilder();
        String from = block("source-address", source.path("ipv4_subnet").asText() + ";\n");
        for (JsonNode policy : copy.all(Store.POLICIES)) {
            if (policy.path("enabled").asBoolean()
                    && idOf(policy.path("src_application_point")).equals(idOf(source))) {
                String to = copy.find(Store.NETWORKS, idOf(policy.path("dst_application_point")))
                        .map(network -> block(
                                "destination-address",
                                network.path("ipv4_subnet").asText() + ";\n"))
                        .orElse("");
                policy.path("rules").forEach(rule -> terms.append(term("t" + terms.length(), from + to, rule)));
            }
        }
        if (terms.isEmpty()) {
            return "";
        }
        String name = "ACL_VLAN_" + vlan + "_IN";
        filters.append(block("filter " + name, terms + block("term default", block("from", from) + "then accept;\n")));
        return block("filter", "input " + name + ";\n");
    }

    private static String term(String name, String addresses, JsonNode rule) {
        String protocol = rule.path("protocol").asText().toLowerCase(Locale.ROOT);
        String conditions = addresses
                + (protocol.equals("ip") ? "" : "protocol " + protocol + ";\n")
                + ports("source-port", rule.path("src_port"))
                + ports("destination-port", rule.path("dst_port"))
                + (rule.hasNonNull("tcp_state_qualifier") ? "tcp-established;\n" : "");
        String action = rule.path("action").asText().startsWith("permit") ? "accept" : "discard";
        return block("term " + name, block("from", conditions) + "then " + action + ";\n");
    }

    private static String ports(String condition, JsonNode ports) {
        return ports.asText("any").equals("any")
                ? ""
                : condition + " [ " + ports.asText().replace(',', ' ') + " ];\n";
    }

    private void links(String point) {
        copy.primitivesAt(point)
                .filter(primitive -> primitive.has("security_zone"))
                .forEach(link -> {
                    String zone = link.path("security_zone").asText();
                    String address = copy.find(Store.ADDRESSES, Edits.subinterface(point, zone, "leaf"))
                            .map(end -> "address " + end.path("ipv4_addr").asText() + ";\n")
                            .orElse("");
                    int vlan = link.path("vlan_id").asInt();
                    unit(
                            zone,
                            Racks.interfaceAt(point),
                            vlan,
                            "vlan-id " + vlan + ";\n" + block("family inet", address));
                });
    }

    private String instance(ObjectNode zone) {
        Ip loopback = Ip.of("100.64.0.0")
                .plus(512L * loopbackOf(zone) + racks.leaves().indexOf(leaf));
        unit(idOf(zone), "lo0", loopbackOf(zone), block("family inet", "address " + loopback + "/32;\n"));
        int vni = zone.path("vni_id").asInt();
        return block(
                zone.path("vrf_name").asText(),
                "instance-type vrf;\n" + unitsByZone.get(idOf(zone)) + "vrf-target target:" + vni
                        + (vni > 65_535 ? "L" : "") + ":1;\n" + block("routing-options", "auto-export;\n"));
    }

    private void unit(String zone, String name, int number, String body) {
        interfaces.computeIfAbsent(name, it -> new StringBuilder()).append(block("unit " + number, body));
        unitsByZone.computeIfAbsent(zone, it -> new StringBuilder()).append("interface " + name + "." + number + ";\n");
    }

    /**
     * Renders the leaf's configlets. The only Jinja that it understands is comments, and the only condition is a list
     * of labels.
     */
    private String configlets(String section) {
        return copy.all(Store.CONFIGLETS).stream()
                .filter(configlet -> configlet.path("condition").asText().contains('"' + leaf + '"'))
                .flatMap(configlet -> configlet.at("/configlet/generators").valueStream())
                .filter(generator -> generator.path("config_style").asText().equals("junos")
                        && generator.path("section").asText().equals(section))
                .map(generator -> generator.path("template_text").asText().replaceAll("\\{#.*?#}", "") + "\n")
                .collect(joining());
    }

    private static String block(String name, CharSequence body) {
        return name + " {\n" + body.toString().indent(4) + "}\n";
    }
}
