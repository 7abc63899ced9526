package dev.weft.driver.apstra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.VlanId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connectivity template, with the networks and zones that it connects.
 *
 * @param networks the IDs of its networks, each mapped to whether it is untagged
 * @param zones the IDs of the zones in which it creates a routed link
 * @param policies the policies that it is made of, with its root first
 */
record Template(String id, Map<String, Boolean> networks, Set<String> zones, List<JsonNode> policies) {
    /**
     * Builds the templates from Apstra's flat list of all policies, in which each template's root is a visible batch.
     */
    static Map<String, Template> read(List<JsonNode> policies) {
        Map<String, JsonNode> byId = policies.stream()
                .collect(toMap(policy -> policy.path("id").asText(), policy -> policy, (one, other) -> one));
        return policies.stream()
                .filter(policy -> policy.path("visible").asBoolean())
                .map(policy -> {
                    Template template = new Template(
                            policy.path("id").asText(), new HashMap<>(), new HashSet<>(), new ArrayList<>());
                    template.gather(policy, byId);
                    return template;
                })
                .collect(toMap(Template::id, template -> template));
    }

    private void gather(JsonNode policy, Map<String, JsonNode> byId) {
        policies.add(policy);
        JsonNode its = policy.path("attributes");
        texts(its, "vn_node_id")
                .forEach(network ->
                        networks.put(network, its.path("tag_type").asText().equals("untagged")));
        texts(its, "untagged_vn_node_id").forEach(network -> networks.put(network, true));
        texts(its, "tagged_vn_node_ids").forEach(network -> networks.put(network, false));
        texts(its, "security_zone").forEach(zones::add);
        childrenOf(policy)
                .flatMap(child -> Stream.ofNullable(byId.get(child)))
                .filter(child -> !policies.contains(child))
                .forEach(child -> gather(child, byId));
    }

    /** The IDs of the policies that a batch or a pipeline is made of. */
    static Stream<String> childrenOf(JsonNode policy) {
        return Stream.of("subpolicies", "first_subpolicy", "second_subpolicy")
                .flatMap(field -> texts(policy.path("attributes"), field));
    }

    private static Stream<String> texts(JsonNode parent, String field) {
        JsonNode value = parent.path(field);
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText);
    }

    boolean isWefts() {
        return id.equals(idOf(policies.get(0).path("label").asText()));
    }

    boolean hasLayout() {
        return policies.get(0).hasNonNull("user_data");
    }

    /** Adds the positions of the primitives in Apstra's editor. The root policy stores them as JSON in a string. */
    Template withLayout() {
        ObjectNode layout = DeviceJson.object().put("isSausage", true);
        ObjectNode positions = layout.putObject("positions");
        for (JsonNode policy : policies) {
            if (policy.path("policy_type_name").asText().startsWith("Attach")) {
                int row = positions.size();
                positions
                        .putArray(policy.path("id").asText())
                        .add(290)
                        .add(80 + 70 * row)
                        .add(1);
            }
        }
        List<JsonNode> parts = new ArrayList<>(policies);
        parts.set(0, policies.get(0).<ObjectNode>deepCopy().put("user_data", layout.toString()));
        return new Template(id, networks, zones, parts);
    }

    private static Template of(ArrayNode policies) {
        return read(policies.valueStream().toList()).values().iterator().next().withLayout();
    }

    /** Apstra lets the client choose the IDs. Deriving them from the label makes an import safe to repeat. */
    private static String idOf(String label) {
        return UUID.nameUUIDFromBytes(("weft " + label).getBytes(UTF_8)).toString();
    }

    static Template ofNetwork(String label, String networkId, boolean untagged) {
        ArrayNode policies = DeviceJson.array();
        chain(policies, label, true, "AttachSingleVLAN", null)
                .put("vn_node_id", networkId)
                .put("tag_type", untagged ? "untagged" : "vlan_tagged");
        return of(policies);
    }

    static Template ofHandoff(String label, String zoneId, VlanId tag) {
        ArrayNode policies = DeviceJson.array();
        chain(policies, label, true, "AttachLogicalLink", label + "/bgp")
                .put("security_zone", zoneId)
                .put("interface_type", "tagged")
                .put("vlan_id", tag.value())
                .put("ipv4_addressing_type", "numbered")
                .put("ipv6_addressing_type", "none");
        chain(policies, label + "/bgp", false, "AttachBgpOverSubinterfacesOrSvi", null)
                .put("ipv4_safi", true)
                .put("ipv6_safi", false)
                .put("bfd", false)
                .put("ttl", 2)
                .put("neighbor_asn_type", "static")
                .put("peer_from", "interface")
                .put("peer_to", "interface_or_ip_endpoint")
                .put("session_addressing_ipv4", "addressed")
                .put("session_addressing_ipv6", "none");
        // With a static default route, outbound traffic does not depend on the firewall running BGP.
        pipeline(policies, label + "/default", "AttachStaticRoute", null)
                .put("network", Cidr.ANY.toString())
                .put("share_ip_endpoint", false);
        policies.valueStream()
                .filter(policy -> policy.path("id").asText().equals(idOf(label + "/bgp")))
                .forEach(batch -> batch.withObject("/attributes")
                        .withArrayProperty("subpolicies")
                        .add(idOf(label + "/default/pipeline")));
        return of(policies);
    }

    /** Adds a batch, its pipeline and its primitive, and returns the primitive's attributes. */
    private static ObjectNode chain(
            ArrayNode policies, String label, boolean visible, String primitive, @Nullable String then) {
        policy(policies, label, visible, "batch").putArray("subpolicies").add(idOf(label + "/pipeline"));
        return pipeline(policies, label, primitive, then);
    }

    private static ObjectNode pipeline(ArrayNode policies, String label, String primitive, @Nullable String then) {
        policy(policies, label + "/pipeline", false, "pipeline")
                .put("first_subpolicy", idOf(label + "/primitive"))
                .put("second_subpolicy", then == null ? null : idOf(then))
                .putNull("resolver");
        return policy(policies, label + "/primitive", false, primitive);
    }

    private static ObjectNode policy(ArrayNode policies, String label, boolean visible, String type) {
        ObjectNode policy = policies.addObject()
                .put("id", idOf(label))
                .put("label", visible ? label : "")
                .put("description", "")
                .put("visible", visible)
                .put("policy_type_name", type);
        policy.putArray("tags");
        return policy.putObject("attributes");
    }
}
