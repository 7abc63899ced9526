package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.Blueprint.idOf;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Polling;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Stages connectivity templates and their assignment to interfaces, and updates the blueprint snapshot after each
 * write.
 */
record TemplateWriter(ApstraClient client, Blueprint blueprint, Fence fence) {
    void connect(Port wanted, Port before) {
        List<String> points = wanted.uplink().ports().stream()
                .flatMap(port -> blueprint.graph().pointOf(port).stream())
                .distinct()
                .toList();
        Set<String> use = new HashSet<>();
        if (!wanted.networks().isEmpty()) {
            requireServerPort(wanted.uplink(), points);
        }
        wanted.networks().forEach((name, vlan) -> {
            JsonNode network = blueprint.networks().get(name);
            String binding =
                    blueprint.graph().bindingOf(wanted.uplink().ports().get(0).leaf());
            if (network == null
                    || !network.path("bound_to").findValuesAsText("system_id").contains(binding)) {
                throw new Batch.RejectedCall(false, name + " is not bound to its leaf");
            }
            boolean untagged = vlan.equals(wanted.untagged());
            String label = name + (untagged ? "-untagged" : "-tagged");
            use.add(ensure(Template.ofNetwork(label, idOf(network), untagged)));
        });
        Set<String> concerned = Stream.concat(before.networks().keySet().stream(), wanted.networks().keySet().stream())
                .map(name -> idOf(blueprint.networks().get(name)))
                .collect(toSet());
        points.forEach(point -> apply(
                point,
                use,
                template -> !Collections.disjoint(template.networks().keySet(), concerned)));
    }

    /** Apstra creates a bond together with its server, so Weft can only use a bond that already exists. */
    private void requireServerPort(Uplink uplink, List<String> points) {
        if (points.size() != 1
                || !Set.copyOf(blueprint.graph().portsAt(points.get(0))).equals(Set.copyOf(uplink.ports()))) {
            throw new Batch.RejectedCall(false, "the blueprint has no generic system on exactly " + uplink);
        }
        if (blueprint
                .templatesAt(points.get(0))
                .anyMatch(template -> !template.zones().isEmpty())) {
            throw new Batch.RejectedCall(false, uplink + " is in other use, routed");
        }
    }

    /** Takes the templates that pass the test off some application points. */
    void disconnect(Predicate<String> where, Predicate<Template> test) {
        blueprint.pointsWith(test).filter(where).forEach(point -> apply(point, Set.of(), test));
    }

    /**
     * Creates the routed link to the firewall. Apstra assigns the link's addresses from a pool, and Weft then
     * overwrites them. The neighbour's ASN is the one that the firewall has in the blueprint, so Weft can only check
     * it.
     */
    void handOff(String vrf, String zoneId, Handoff handoff) {
        SwitchPort port = new SwitchPort(handoff.leaf(), handoff.port());
        String point = blueprint
                .graph()
                .pointOf(port)
                .orElseThrow(() -> new Batch.RejectedCall(false, "the blueprint has no port " + port));
        SwitchPort first = blueprint.graph().firstPortAt(point).orElse(port);
        if (!first.equals(port)) {
            throw new Batch.RejectedCall(
                    false, port + " is in a LAG; name that in the site file by its first port, " + first.name());
        }
        String label = vrf + "-handoff-" + handoff.tag();
        apply(point, Set.of(ensure(Template.ofHandoff(label, zoneId, handoff.tag()))), template -> false);
        JsonNode link = Polling.verdict(
                "the link on " + port,
                fence,
                () -> Blueprint.links(client).stream()
                        .filter(it -> it.path("sz_id").asText().equals(zoneId)
                                && Blueprint.end(it, true)
                                        .at("/interface/id")
                                        .asText()
                                        .equals(point))
                        .findFirst());
        if (!blueprint
                .graph()
                .asnOf(Blueprint.end(link, false).at("/system/id").asText())
                .equals(Optional.of(handoff.neighborAsn()))) {
            throw new Batch.RejectedCall(
                    false,
                    "the system on " + port + " does not have the firewall's ASN " + handoff.neighborAsn()
                            + " in the blueprint");
        }
        ObjectNode body = DeviceJson.object();
        for (boolean onLeaf : List.of(true, false)) {
            body.withObjectProperty("subinterfaces")
                    .putObject(
                            Blueprint.end(link, onLeaf).at("/subinterface/id").asText())
                    .put("ipv4_addr_type", "numbered")
                    .put(
                            "ipv4_addr",
                            (onLeaf
                                            ? handoff.address()
                                            : new InterfaceAddress(
                                                    handoff.neighbor(),
                                                    handoff.address().length()))
                                    .toString());
        }
        client.write("PATCH", "subinterfaces", body, fence);
    }

    void deleteTemplates(Predicate<Template> test) {
        disconnect(point -> true, test);
        for (Template template :
                blueprint.templates().values().stream().filter(test).toList()) {
            client.write("DELETE", "endpoint-policies/" + template.id() + "?delete_recursive=true", null, fence);
            blueprint.templates().remove(template.id());
        }
    }

    /**
     * Earlier releases of Weft wrote templates without a layout. One such template makes Juniper's SDK fail on all
     * templates.
     */
    void addMissingLayouts() {
        for (Template template : List.copyOf(blueprint.templates().values())) {
            if (template.isWefts() && !template.hasLayout()) {
                store(template.withLayout());
            }
        }
    }

    private void store(Template template) {
        ObjectNode body = DeviceJson.object();
        body.putArray("policies").addAll(template.policies());
        client.write("PUT", "obj-policy-import", body, fence);
        blueprint.templates().put(template.id(), template);
    }

    /**
     * Stores the template if needed. An existing template with this label that connects something else has been edited,
     * or has outlived its network, and is replaced.
     */
    private String ensure(Template wanted) {
        Template held = blueprint.templates().get(wanted.id());
        if (held == null
                || !held.networks().equals(wanted.networks())
                || !held.zones().equals(wanted.zones())) {
            store(wanted);
        }
        return wanted.id();
    }

    /** Apstra changes only the templates that the request names, and leaves the point's other templates in place. */
    private void apply(String point, Set<String> use, Predicate<Template> drop) {
        Set<String> held = blueprint.applied().computeIfAbsent(point, it -> new HashSet<>());
        List<String> off = blueprint
                .templatesAt(point)
                .filter(drop)
                .map(Template::id)
                .filter(id -> !use.contains(id))
                .toList();
        ObjectNode body = DeviceJson.object();
        ArrayNode policies =
                body.putArray("application_points").addObject().put("id", point).putArray("policies");
        off.forEach(id -> policies.addObject().put("policy", id).put("used", false));
        use.stream()
                .filter(id -> !held.contains(id))
                .sorted()
                .forEach(id -> policies.addObject().put("policy", id).put("used", true));
        if (!policies.isEmpty()) {
            client.write("PATCH", "obj-policy-batch-apply", body, fence);
            off.forEach(held::remove);
            held.addAll(use);
        }
    }
}
