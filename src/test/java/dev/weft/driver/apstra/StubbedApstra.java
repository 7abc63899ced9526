package dev.weft.driver.apstra;

import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.containing;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.tomakehurst.wiremock.client.WireMock;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.VlanId;
import dev.weft.testing.Reply;
import dev.weft.testing.WireTest;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Provides a driver and a stubbed Apstra that accepts its login. The blueprint is deployed, has one leaf and is
 * otherwise empty.
 */
abstract class StubbedApstra extends WireTest {
    static final String BLUEPRINT = "/api/blueprints/demo/";
    static final Vrf ZONE = new Vrf("blue", new L3Vni(50_001), new VlanId(2001), Set.of());
    static final String DEPLOYED = """
            {'status': 'completed', 'staging_version': 7, 'deployed_version': 7, 'deploy_config_version': 7,
             'deploy_status_version': 7, 'deploy_status': 'success', 'deploy_error': null}""";
    static final String STAGED = DEPLOYED.replace("'staging_version': 7", "'staging_version': 9");
    static final String SUMMARY = """
            {'items': [{'id': 'demo', 'has_uncommitted_changes': true, 'deployment_status': {
              'service_config': {'num_pending': 0, 'num_failed': 0}, 'drain_config': {'num_failed': 0, 'num_pending': 0}}}]}""";

    final ApstraDriver driver = SimulatedApstra.driverAt(wireUrl());

    StubbedApstra() {
        WIRE.stubFor(WireMock.any(anyUrl()).willReturn(okJson(quoted("{'id': 'new'}"))));
        answer("POST /api/aaa/login", 201, quoted("{'token': 'first'}"));
        answer("GET /api/versions/api", 200, quoted("{'version': '5.1.0'}"));
        answer("GET /api/blueprints", 200, quoted(SUMMARY));
        answer("POST " + BLUEPRINT + "qe", 200, quoted("{'items': []}"));
        found(
                "hosted_interfaces",
                "{'system': {'id': 's1', 'label': 'leaf1', 'role': 'leaf'}, 'port': {'id': 'p1', 'if_name': 'et-0/0/1'}}");
        shows("security-zones", "{'items': {}}");
        shows("virtual-networks", "{'virtual_networks': {}}");
        shows("policies", "{'policies': []}");
        shows("obj-policy-export", "{'policies': []}");
        shows("experience/web/subinterfaces", "{'subinterfaces': []}");
        shows("configlets", "{'items': []}");
        shows("tasks", "{'items': []}");
        shows("anomalies", "{'items': []}");
        shows("lock-status", "{'lock_status': 'unlocked'}");
        shows("errors", "{'nodes': {}, 'relationships': {}}");
        shows("deploy", "{'state': 'success'}");
        shows("diff-status", DEPLOYED);
    }

    static void shows(String path, String json) {
        answer("GET " + BLUEPRINT + path, 200, quoted(json));
    }

    /** Stubs the reply to the graph query that contains this word. */
    static void found(String word, String rows) {
        WIRE.stubFor(WireMock.post(urlPathEqualTo(BLUEPRINT + "qe"))
                .withRequestBody(containing(word))
                .willReturn(okJson(quoted("{'items': [" + rows + "]}"))));
    }

    /** @param tasks oldest first, each as "user status path" */
    static void stagedAfter(String... tasks) {
        StringBuilder items = new StringBuilder();
        for (int i = 0; i < tasks.length; i++) {
            String[] words = tasks[i].split(" ", -1);
            items.append(i == 0 ? "" : ",")
                    .append(
                            "{'user_name': '%s', 'status': '%s', 'created_at': '2026-01-0%d', 'request_data': {'url': 'https://aos%s%s?async=full'}}"
                                    .formatted(words[0], words[1], i + 1, BLUEPRINT, words[2]));
        }
        shows("tasks", "{'items': [" + items + "]}");
        shows("diff-status", STAGED);
    }

    Optional<ObservedObject> hold() {
        return driver.observe(ReadScope.ofVrf(ZONE.vrf())).stream()
                .filter(seen -> seen.object() instanceof FabricObject.UnknownState)
                .findFirst();
    }

    List<Rejection> create(FabricObject object) {
        return driver.apply(List.of(new Change(object, null)), fence);
    }

    static List<LoggedRequest> writes() {
        return requests().stream()
                .filter(request -> !request.getMethod().getName().equals("GET")
                        && !request.getUrl().matches(".*/(login|qe).*"))
                .toList();
    }

    static List<String> writeLines() {
        return writes().stream()
                .map(request -> request.getMethod() + " " + request.getUrl().replace(BLUEPRINT, ""))
                .toList();
    }

    static JsonNode bodyOfWrite(int index) {
        return Reply.parse(writes().get(index).getBodyAsString());
    }
}
