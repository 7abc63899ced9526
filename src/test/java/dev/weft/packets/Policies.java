package dev.weft.packets;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Translates a switch's prefix lists and route maps, and a VRF's use of them, into FRR's commands. */
record Policies(JsonNode config) {
    Stream<String> definitions() {
        return Stream.concat(
                rules(
                        "prefix-list",
                        (name, rule) -> rule.path("match")
                                .propertyStream()
                                .map(match -> "ip prefix-list %s seq %s %s %s%s"
                                        .formatted(
                                                name,
                                                rule.path("number").asText(),
                                                rule.path("action").asText(),
                                                match.getKey(),
                                                match.getValue().has("max-prefix-len")
                                                        ? " le "
                                                                + match.getValue()
                                                                        .get("max-prefix-len")
                                                        : ""))),
                rules(
                        "route-map",
                        (name, rule) -> Stream.of(
                                        Stream.of("route-map %s %s %s"
                                                .formatted(
                                                        name,
                                                        Leaf.keys(rule.path("action"))
                                                                .get(0),
                                                        rule.path("number").asText())),
                                        setting("match ip address prefix-list %s", rule.at("/match/ip-prefix-list")),
                                        setting("match source-vrf %s", rule.at("/match/source-vrf")),
                                        communities(Leaf.keys(rule.at("/set/community"))),
                                        Stream.of("exit"))
                                .flatMap(each -> each)));
    }

    private static Stream<String> communities(List<String> set) {
        return set.isEmpty()
                ? Stream.empty()
                : Stream.of(set.stream().sorted().collect(joining(" ", "set community ", "")));
    }

    private Stream<String> rules(String kind, BiFunction<String, JsonNode, Stream<String>> commands) {
        return config.at("/router/policy/" + kind)
                .propertyStream()
                .flatMap(list -> list.getValue()
                        .path("rule")
                        .propertyStream()
                        .flatMap(rule -> commands.apply(
                                list.getKey(),
                                rule.getValue().<ObjectNode>deepCopy().put("number", rule.getKey()))));
    }

    static Stream<String> staticRoutes(JsonNode vrf) {
        return vrf.at("/router/static")
                .propertyStream()
                .flatMap(route -> Leaf.keys(route.getValue().path("via")).stream()
                        .map(hop -> "ip route " + route.getKey() + " " + hop));
    }

    static Stream<String> neighbors(JsonNode bgp) {
        return bgp.path("neighbor")
                .propertyStream()
                .flatMap(peer -> Stream.of(
                        "neighbor " + peer.getKey() + (peer.getKey().startsWith("swp") ? " interface" : "")
                                + " remote-as "
                                + peer.getValue().path("remote-as").asText(),
                        "neighbor " + peer.getKey() + " timers connect 1"));
    }

    /** Returns the commands that belong in the IPv4 address family. */
    static Stream<String> unicast(JsonNode bgp) {
        JsonNode family = bgp.at("/address-family/ipv4-unicast");
        JsonNode leaks = family.at("/route-import/from-vrf");
        return Stream.of(
                        Stream.of("connected", "static")
                                .filter(source -> Leaf.on(family.at("/redistribute/" + source)))
                                .map(source -> "redistribute " + source),
                        bgp.path("neighbor")
                                .propertyStream()
                                .flatMap(peer -> Stream.of("in", "out")
                                        .flatMap(way -> setting(
                                                "neighbor " + peer.getKey() + " route-map %s " + way,
                                                peer.getValue()
                                                        .at("/address-family/ipv4-unicast/policy/" + way
                                                                + "bound/route-map")))),
                        setting("maximum-paths %s", family.at("/multipaths/ebgp")),
                        setting("import vrf route-map %s", leaks.path("route-map")),
                        Leaf.keys(leaks.path("list")).stream()
                                .filter(vrf -> Leaf.on(leaks))
                                .map(vrf -> "import vrf " + vrf))
                .flatMap(each -> each);
    }

    private static Stream<String> setting(String command, JsonNode value) {
        return value.isMissingNode() ? Stream.empty() : Stream.of(command.formatted(value.asText()));
    }
}
