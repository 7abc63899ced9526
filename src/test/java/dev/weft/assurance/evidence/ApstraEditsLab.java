package dev.weft.assurance.evidence;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.apstra.ApstraSimulator;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Reply;
import dev.weft.testing.StartedOperation;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Edits a blueprint by hand, and expects the verdict to account for each edit. */
class ApstraEditsLab extends ControllerEdits {
    private ApstraSimulator apstra() {
        return (ApstraSimulator) sandbox.devices().frontend();
    }

    @Override
    DemoRacks racks() {
        return new DemoRacks(8, Vendor.APSTRA, false);
    }

    @Override
    Map<String, ObjectNode> records() {
        return apstra().records();
    }

    @Override
    void edit(String key, @Nullable ObjectNode value) {
        apstra().editRecord(key, value);
    }

    @Override
    RecordEdits edits(long seed) {
        return new RecordEdits(
                seed,
                records(),
                key -> key.replaceAll("/.*", "")
                        + Pattern.compile(OTHERS).matcher(key).find()
                        + key.contains("weft-"),
                List.of("policies", "routing-policies", "remote_gateways", "evpn_interconnect_groups", "configlets"),
                "template_text",
                "set system ntp server 192.0.2.1");
    }

    @Override
    String harmless() {
        return """
                \\S+ \\S*/(description|tags|user_data|display_name|ref_archs|junos_evpn_irb_mode|fabric_l3_mtu)(/\\S+)?
                \\S+ \\S+ REMOVE (false|\\[]|vlan_tagged|)$
                (security-zones|routing-policies|templates)/\\S+ \\S*/label
                \\S+ \\S*/(sz_type|vn_type|import_policy|overlay_control_protocol|ipv4_addr_type) REMOVE
                routing-policies/\\S+ (/export_policy/(loopbacks|l2edge_subnets)|/ DROP_RECORD)
                templates/\\S+ \\S*/attributes/(bfd|ttl)
                templates/\\S+ \\S*/(interface_type|ipv._addressing_type|ipv4_safi|neighbor_asn_type|peer_\\w+|session_\\w+|network) REMOVE
                configlets/c-weft\\.\\S+ \\S+ ADD_NTP_LINE
                security-zones/s-<others> /(vni_id|vlan_id) CHANGE
                virtual-networks/v-<others> /(vn_id|reserved_vlan_id) CHANGE
                virtual-networks/v-hand-made-..-net[23] /(virtual_gateway_)?ipv4_enabled
                addresses/\\S+~s-<others>~\\w+ /ipv4_addr (CHANGE|BORROW)
                templates/link-s-<others> \\S*/vlan_id
                zone-extras/\\S+ /pool_ids\\S*
                zone-extras/s-(?!provisioning)\\S+ /dhcp\\S*
                """ + appliedNowhere().map(key -> key + " \\S+").collect(joining("\n"));
    }

    private Stream<String> appliedNowhere() {
        Map<String, ObjectNode> all = records();
        String applied = all.entrySet().stream()
                .filter(row -> row.getKey().startsWith("points/"))
                .map(Object::toString)
                .collect(joining());
        return all.keySet().stream()
                .filter(key -> key.startsWith("templates/") && !applied.contains(key.substring("templates/".length())));
    }

    /**
     * Somebody else's network may be renamed, moved or removed, unless that affects a tenant. The provider's filters matter
     * only where servers are. The rest are edits that Apstra cannot hold, such as those of the simulator's own rows.
     */
    @Override
    String undecided() {
        return """
                (security-zones/s|virtual-networks/v|templates/link-s)-<others> (/ DROP_RECORD|/(label|vrf_name)|/bound_to/\\S+ CHANGE [0-9]+|\\S+ (BORROW|REMOVE))
                points/\\S+border1\\S+ /used\\S* (BORROW|REMOVE) (?!.*(hand-made-(09|20)|[0-9a-f]{8}-)).*
                configlets/c-protect-\\S+ (/ DROP_RECORD|/(label|condition)|\\S+ (BORROW|REMOVE|DROP_LINE))
                configlets/c-(protect|weft)-\\S+ \\S+ ADD_NTP_LINE
                zone-extras/\\S+ / DROP_RECORD
                (points|templates|zone-extras)/\\S+ / ADD_KEY
                templates/\\S+ /policies (BORROW|CHANGE)
                \\S+ \\S*/id""";
    }

    private String networkOf(StartedOperation vpc) {
        return "virtual-networks/v-" + segmentOf(vpc);
    }

    private Consumer<ObjectNode> importsFrom(StartedOperation vpc) {
        String target = records().get(networkOf(vpc)).path("vn_id").asText() + ":1";
        return network -> network.putObject("rt_policy").putArray("import_RTs").add(target);
    }

    @Test
    void twoNetworksThatImportEachOthersTargetsAreALeak() {
        Reply evidence = with(
                networkOf(acmeVpc),
                importsFrom(globexVpc),
                () -> with(networkOf(globexVpc), importsFrom(acmeVpc), this::evidence));

        assertThat(evidence.text("/verdict")).isEqualTo("VIOLATED");
        assertThat(evidence.each("/violations", "/kind")).containsExactly("ROUTE_LEAK", "ROUTE_LEAK");
        assertThat(evidence.list("/violations"))
                .allSatisfy(found -> assertThat(AssuranceClient.tenantsOf(found))
                        .containsExactlyInAnyOrder(acme.name(), globex.name()));
        assertThat(String.join("\n", evidence.each("/violations", "/detail")))
                .contains("on segment " + segmentOf(acmeVpc), "on segment " + segmentOf(globexVpc));
    }

    private static Consumer<ObjectNode> configlet(String commands) {
        return configlet -> configlet
                .put("label", "by-hand")
                .put("condition", "label in [\"leaf1\"]")
                .withObjectProperty("configlet")
                .putArray("generators")
                .addObject()
                .put("config_style", "junos")
                .put("section", "set_based_system")
                .put("template_text", commands);
    }

    @Test
    void aConfigletThatImportsAnotherTenantsTargetIsALeak() {
        String command = "set routing-instances %s vrf-target import target:%s:1"
                .formatted(acmeVpc.vrf(), globexVpc.vpc().text("/backing/l3Vni"));

        JsonNode found = with("configlets/c-by-hand", configlet(command), () -> watch.violation(globex, "ROUTE_LEAK"));

        assertThat(found.path("object").asText()).startsWith("configlet by-hand");
        assertThat(AssuranceClient.tenantsOf(found)).containsExactly(acme.name(), globex.name());
    }

    @Test
    void aRemoteGatewayIsNamedWithoutItsPassword() {
        assertThat(unknownWith(
                        "remote_gateways/far",
                        gateway -> gateway.put("gw_name", "far")
                                .put("gw_ip", "192.0.2.9")
                                .put("password", "hunter2")))
                .singleElement(STRING)
                .contains("remote gateway far", "gw_ip 192.0.2.9")
                .doesNotContain("hunter2");
    }

    @Test
    void aGatewayWithoutItsZonesFilterLeavesTheTenantsVerdictUnknown() {
        String binding = records().keySet().stream()
                .filter(key -> key.startsWith("configlets/c-weft." + globexVpc.vrf() + ".irb"))
                .findFirst()
                .orElseThrow();

        assertThat(unknownWith(
                        binding,
                        configlet ->
                                configlet.withObject("/configlet/generators/0").put("template_text", "")))
                .isNotEmpty()
                .allMatch(gap -> gap.contains("the firewall filter of " + globexVpc.vrf() + " is not in force"));
    }
}
