package dev.weft.driver.apstra;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.platform.device.ConfigLines;
import dev.weft.platform.device.KnownSettings;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Accounts for the connectivity templates that are applied somewhere. Weft understands networks on a node's port, and a
 * zone's routed link with a BGP session and a default route on any other port.
 */
final class TemplateParts {
    private static final List<String> OF_A_HANDOFF =
            List.of("AttachLogicalLink", "AttachBgpOverSubinterfacesOrSvi", "AttachStaticRoute");

    private final Blueprint blueprint;
    private final Set<SwitchPort> ofNodes;
    private final Map<String, String> networkNames = new HashMap<>();
    private final Map<String, String> zoneNames = new HashMap<>();

    TemplateParts(Blueprint blueprint, Collection<Uplink> nodes) {
        this.blueprint = blueprint;
        this.ofNodes = nodes.stream().flatMap(uplink -> uplink.ports().stream()).collect(toSet());
        blueprint.networks().forEach((name, network) -> networkNames.put(Blueprint.idOf(network), name));
        blueprint.zones().forEach((name, zone) -> zoneNames.put(Blueprint.idOf(zone), name));
    }

    List<ConfigPart> read() {
        List<ConfigPart> parts = new ArrayList<>();
        blueprint
                .applied()
                .forEach((point, ids) -> ids.stream().sorted().forEach(id -> parts.addAll(partsOf(point, id))));
        return parts;
    }

    private List<ConfigPart> partsOf(String point, String id) {
        Template template = blueprint.templates().get(id);
        List<String> remainder =
                template == null ? new ArrayList<>(List.of("the unlisted template " + id)) : unreviewed(template);
        List<String> networks = template == null ? List.of() : networksOf(template, remainder);
        Set<String> zones = template == null
                ? Set.of()
                : template.zones().stream()
                        .map(zone -> zoneNames.getOrDefault(zone, zone))
                        .collect(toCollection(TreeSet::new));
        List<String> links =
                zones.stream().map(zone -> "a routed link in " + zone).toList();
        List<SwitchPort> ports = blueprint.graph().portsAt(point);
        if (ports.isEmpty()) {
            return List.of(ConfigPart.unexplained(
                    ApstraAccounting.BLUEPRINT, "interface " + point, all(networks, links, remainder)));
        }
        return ports.stream()
                .map(port -> {
                    String device = port.leaf().value();
                    String path = "connectivity template on " + port.name();
                    if (ofNodes.contains(port)) {
                        // A port's networks are read at its outermost LAG only.
                        return blueprint.graph().pointOf(port).equals(Optional.of(point))
                                ? ConfigPart.of(
                                        device, path, new ConfigPart.OfPort(port), networks, all(links, remainder))
                                : ConfigPart.of(
                                        device,
                                        path,
                                        new ConfigPart.OfPort(port),
                                        List.of(),
                                        all(networks, links, remainder));
                    }
                    return zones.size() == 1 && networks.isEmpty()
                            ? ConfigPart.of(
                                    device,
                                    path,
                                    new ConfigPart.OfVrf(zones.iterator().next()),
                                    links,
                                    remainder)
                            : ConfigPart.unexplained(device, path, all(networks, links, remainder));
                })
                .toList();
    }

    /** Adds a network that the blueprint does not list to the remainder. */
    private List<String> networksOf(Template template, List<String> remainder) {
        List<String> known = new ArrayList<>();
        new TreeMap<>(template.networks())
                .forEach((id, untagged) -> (networkNames.containsKey(id) ? known : remainder)
                        .add("network " + networkNames.getOrDefault(id, id) + (untagged ? " untagged" : " tagged")));
        return known;
    }

    private List<String> unreviewed(Template template) {
        List<String> lines = new ArrayList<>();
        List<String> types = new ArrayList<>();
        for (JsonNode policy : template.policies()) {
            String type = policy.path("policy_type_name").asText();
            KnownSettings known = HarmlessSettings.PRIMITIVES.get(type);
            types.add(type);
            lines.addAll(HarmlessSettings.TEMPLATE_POLICY.lines(type + " ", policy));
            if (known == null || (template.zones().isEmpty() && OF_A_HANDOFF.contains(type))) {
                lines.add("policy_type_name " + type);
                ConfigLines.of(policy.path("attributes")).forEach(line -> lines.add(type + " " + line));
            } else {
                lines.addAll(known.lines(type + " ", policy.path("attributes")));
            }
        }
        Set<String> ids = template.policies().stream().map(Blueprint::idOf).collect(toSet());
        template.policies().stream()
                .flatMap(Template::childrenOf)
                .filter(not(ids::contains))
                .forEach(child -> lines.add("the unlisted policy " + child));
        if (template.policies().stream().flatMap(Template::childrenOf).count() >= ids.size()) {
            lines.add("a policy that is used twice");
        }
        OF_A_HANDOFF.stream()
                .filter(type -> Collections.frequency(types, type) > 1)
                .forEach(type -> lines.add(Collections.frequency(types, type) + " of " + type));
        if (template.zones().stream()
                .anyMatch(zone -> FilterRequirements.isMadeByWeft(zoneNames.getOrDefault(zone, "")))) {
            OF_A_HANDOFF.stream().filter(not(types::contains)).forEach(type -> lines.add("no " + type));
        }
        return lines;
    }

    @SafeVarargs
    private static List<String> all(List<String>... lists) {
        List<String> lines = new ArrayList<>();
        for (List<String> list : lists) {
            lines.addAll(list);
        }
        return lines;
    }
}
