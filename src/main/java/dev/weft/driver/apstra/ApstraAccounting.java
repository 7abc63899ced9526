package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.ApstraClient.JSON;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.ConfigLines;
import dev.weft.platform.http.Digest;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.site.ServerNetworks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Accounts for all of a blueprint, and reads the lists that the neutral objects do not need. */
record ApstraAccounting(ApstraClient client, Blueprint blueprint, RenderedConfigs renderings, ZoneFilters filters) {
    /** The device of what the blueprint holds for the whole fabric. */
    static final String BLUEPRINT = Fabric.FRONTEND.target();

    List<ConfigPart> ofPorts(List<FabricObject.Port> ports) {
        return new TemplateParts(
                        blueprint, ports.stream().map(FabricObject.Port::uplink).toList())
                .read();
    }

    List<ConfigPart> ofTheRest(ApstraVersion version, ServerNetworks.@Nullable Provisioning provisioning) {
        List<ConfigPart> parts = new ArrayList<>();
        Set<String> defaults = new HashSet<>();
        for (JsonNode policy : list("routing-policies", "items")) {
            if (policy.path("policy_type").asText().equals("default_immutable")) {
                defaults.add(Blueprint.idOf(policy));
                parts.add(ofDefaultRoutingPolicy(policy));
            } else {
                parts.add(whole("routing policy", "label", policy));
            }
        }
        for (JsonNode zone : version.hasSwitchingZones() ? switchingZones() : List.<JsonNode>of()) {
            if (zone.path("impl_type").asText().equals("default")) {
                defaults.add(Blueprint.idOf(zone));
            } else {
                parts.add(whole("switching zone", "label", zone));
            }
        }
        parts.addAll(new OverlayParts(client, blueprint, defaults, provisioning).read());
        parts.addAll(new ConfigletParts(blueprint, filters, new ManagementFilters(blueprint, renderings)).read());
        parts.addAll(propertySets());
        blueprint.policies().forEach(policy -> parts.add(whole("security policy", "label", policy)));
        list("remote_gateways", "remote_gateways")
                .forEach(gateway -> parts.add(whole("remote gateway", "gw_name", gateway)));
        list("evpn_interconnect_groups", "evpn_interconnect_groups")
                .forEach(group -> parts.add(whole("interconnect domain", "label", group)));
        parts.add(ConfigPart.unexplained(
                BLUEPRINT, "fabric settings", HarmlessSettings.FABRIC.lines("", client.get("fabric-settings"))));
        return parts;
    }

    /** Reports each leaf whose logins are open to the servers on one of the provider's networks. */
    List<ConfigPart> openGateways(List<FabricObject.Port> ports, Set<String> providerNetworks) {
        List<ConfigPart> parts = new ArrayList<>();
        for (String network : providerNetworks) {
            for (SwitchName leaf : ports.stream()
                    .filter(port -> port.networks().containsKey(network))
                    .flatMap(port -> port.leaves().stream())
                    .collect(toSet())) {
                try {
                    ManagementAccess.requireClosed(blueprint, renderings, network, leaf);
                } catch (Batch.RejectedCall open) {
                    parts.add(ConfigPart.unexplained(
                            leaf.value(), "gateway of " + network, List.of(String.valueOf(open.getMessage()))));
                }
            }
        }
        return parts;
    }

    private static ConfigPart ofDefaultRoutingPolicy(JsonNode policy) {
        List<String> lines = new ArrayList<>(HarmlessSettings.DEFAULT_ROUTING_POLICY.lines("", policy));
        lines.addAll(HarmlessSettings.DEFAULT_EXPORTS.lines("export_policy ", policy.path("export_policy")));
        return ConfigPart.unexplained(BLUEPRINT, "default routing policy", lines);
    }

    /** A property set acts only through a configlet's Jinja. It may hold secrets under any name, so its digest is shown. */
    private List<ConfigPart> propertySets() {
        boolean used = blueprint.configlets().values().stream()
                .flatMap(configlet -> configlet.findValuesAsText("template_text").stream())
                .anyMatch(ConfigletText::hasJinja);
        return (used ? list("property-sets", "items") : List.<JsonNode>of())
                .stream()
                        .map(set -> ConfigPart.unexplained(
                                BLUEPRINT,
                                "property set " + set.path("label").asText(),
                                List.of("values with the SHA-256 "
                                        + Digest.of(String.join("\n", ConfigLines.of(set.path("values")))))))
                        .toList();
    }

    private List<JsonNode> switchingZones() {
        JsonNode map = client.get("switching-zones").path("items");
        if (!map.isObject()) {
            throw JSON.malformed("the list of switching zones is missing");
        }
        return map.valueStream().toList();
    }

    private List<JsonNode> list(String path, String field) {
        return JSON.list(client.get(path).path(field), path);
    }

    private static ConfigPart whole(String kind, String nameField, JsonNode object) {
        return ConfigPart.unexplained(
                BLUEPRINT,
                kind + " " + object.path(nameField).asText(Blueprint.idOf(object)),
                HarmlessSettings.ANY_OBJECT.lines("", object));
    }
}
