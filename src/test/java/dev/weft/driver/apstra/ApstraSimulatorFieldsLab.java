package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.testing.Reply;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks that the simulator returns only fields that recorded replies have, or that later releases added. */
class ApstraSimulatorFieldsLab extends SimulatedApstra {
    /**
     * The recorded replies are from Apstra 4.0. Each of these later fields appears in Juniper's Go SDK or its Ansible
     * collection.
     */
    private static final Set<String> ADDED_LATER = Set.of(
            "blueprints /items/has_uncommitted_changes",
            "bp_errors_active /version",
            "get_security_zones /items/junos_evpn_irb_mode",
            "get_virtual_networks /virtual_networks/reserved_vlan_id",
            "get_virtual_networks /virtual_networks/svi_ips",
            "get_virtual_networks /virtual_networks/switching_zone_id",
            "get_virtual_networks /virtual_networks/tags");

    private static final Map<String, String> RECORDED = Map.of(
            "", "blueprints",
            "/demo/anomalies", "bp_anomalies",
            "/demo/errors", "bp_errors_active",
            "/demo/tasks", "get_bp_tasks_complete",
            "/demo/cabling-map/lldp", "get_cabling_map",
            "/demo/diff-status", "get_diff_status",
            "/demo/security-zones", "get_security_zones",
            "/demo/virtual-networks", "get_virtual_networks");

    @Test
    void theSimulatorInventsNoField() throws IOException, InterruptedException {
        apstra.runVersion("6.2.0");
        settle(guarded(ACL));
        outcome(vpc(
                List.of(new Segment(WEB.name(), WEB.vrf(), PROVISIONING.vlan(), WEB.vni(), WEB.gateway())), ACL, true));
        apstra.deviateOn(Set.of("leaf1"));
        String token = send(request("/api/aaa/login")
                        .POST(HttpRequest.BodyPublishers.ofString(
                                "{\"username\":\"weft\",\"password\":\"simulated\"}")))
                .path("token")
                .asText();

        Set<String> unrecorded = new TreeSet<>();
        for (Map.Entry<String, String> call : RECORDED.entrySet()) {
            Set<String> shown = new TreeSet<>();
            Set<String> real = new TreeSet<>();
            gather(send(request("/api/blueprints" + call.getKey()).header("AuthToken", token)), "", shown);
            gather(RecordedApstraLab.recorded(call.getValue()), "", real);
            assertThat(shown).as(call.getValue()).hasSizeGreaterThan(3);
            shown.stream()
                    .filter(field -> !real.contains(field))
                    .forEach(field -> unrecorded.add(call.getValue() + " " + field));
        }

        assertThat(unrecorded).containsExactlyInAnyOrderElementsOf(ADDED_LATER);
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(fabric.url() + path));
    }

    private static JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return Reply.parse(HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.ofString())
                .body());
    }

    /**
     * Collects the paths of a reply's fields. Some lists are maps keyed by ID, and those keys do not count as fields.
     */
    private static void gather(JsonNode node, String path, Set<String> fields) {
        if (node.isArray()) {
            node.forEach(item -> gatherFields(item, path, fields));
        } else if (path.matches("/(items|virtual_networks|nodes)")) {
            node.forEach(item -> (item.isArray() ? item.valueStream() : Stream.of(item))
                    .forEach(each -> gatherFields(each, path, fields)));
        } else {
            gatherFields(node, path, fields);
        }
    }

    private static void gatherFields(JsonNode object, String path, Set<String> fields) {
        object.forEachEntry((name, value) -> {
            fields.add(path + "/" + name);
            gather(value, path + "/" + name, fields);
        });
    }
}
