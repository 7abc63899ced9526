package dev.weft.driver.apstra;

import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.client.WireMock;
import com.github.tomakehurst.wiremock.stubbing.Scenario;
import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ObservedObject.Rollout;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Rejection;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApstraRepliesTest extends StubbedApstra {
    private static final String ERROR = "{'nodes': {'new': [{'severity': 'error', 'message': 'No pool'}]}}";

    @ParameterizedTest
    @ValueSource(strings = {"4.2.1", "5.10.0", "6.3.0", "7.0.0", "nightly"})
    void anUnsupportedVersionIsNamedAndNeitherReadNorWritten(String version) {
        answer("GET /api/versions/api", 200, quoted("{'version': '" + version + "'}"));

        assertThatThrownBy(this::hold)
                .hasMessage("Apstra " + version + " is not supported; use 5.0, 5.1, 6.0, 6.1 or 6.2");
        assertThatThrownBy(() -> create(ZONE)).isInstanceOf(DeviceUnavailable.class);
        assertThat(writes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "completed, in_progress, DEPLOYING",
                "completed, deploying, DEPLOYING",
                "'deploy_config_version': 7, 'deploy_config_version': 6, DEPLOYING",
                "'deploy_status_version': 7, 'deploy_status_version': 6, DEPLOYING",
                "success, failure, STAGED"
            })
    void idleCountersDoNotEndADeployThatHasNotReachedTheSwitches(String done, String seen, Rollout rollout) {
        assertThat(hold()).isEmpty();

        shows("diff-status", DEPLOYED.replace(done, seen));

        assertThat(hold()).map(ObservedObject::rollout).contains(rollout);
    }

    @ParameterizedTest
    @CsvSource({"1, 0, STAGED", "0, 1, DEPLOYING"})
    void aDrainedSwitchCountsToo(int failed, int pending, Rollout rollout) {
        String counters = "{'num_failed': %d, 'num_pending': %d}";
        answer(
                "GET /api/blueprints",
                200,
                quoted(SUMMARY.replace(counters.formatted(0, 0), counters.formatted(failed, pending))));

        assertThat(hold()).map(ObservedObject::rollout).contains(rollout);
    }

    private static void errorsAreFirst(String first, String then) {
        WIRE.stubFor(WireMock.get(urlPathEqualTo(BLUEPRINT + "errors"))
                .inScenario("build")
                .whenScenarioStateIs(Scenario.STARTED)
                .willSetStateTo("built")
                .willReturn(okJson(quoted(first))));
        WIRE.stubFor(WireMock.get(urlPathEqualTo(BLUEPRINT + "errors"))
                .inScenario("build")
                .whenScenarioStateIs("built")
                .willReturn(okJson(quoted(then))));
    }

    @Test
    void aTransientBuildErrorRejectsNothing() {
        stagedAfter("weft succeeded security-zones");
        errorsAreFirst(ERROR, "{'nodes': {}}");

        assertThat(new ApstraDriver(SimulatedApstra.settings(wireUrl()), Set.of(), Duration.ofSeconds(20))
                        .apply(List.of(new Change(ZONE, null)), fence))
                .isEmpty();
        assertThat(writeLines()).contains("PUT deploy?async=full");
    }

    @Test
    void theErrorListOfAnOlderVersionDoesNotAllowACommit() {
        stagedAfter("weft succeeded security-zones");
        errorsAreFirst("{'version': 8, 'nodes': {}}", ERROR);

        assertThat(create(ZONE)).containsExactly(new Rejection("blue", false, "a build error: No pool"));
        assertThat(writeLines()).containsExactly("POST security-zones?async=full");
    }

    @Test
    void aWriteThatFailsInsideItsTaskIsRefusedAndOneThatTimesOutIsUnknown() {
        answer("POST " + BLUEPRINT + "security-zones", 202, quoted("{'id': 'demo', 'task_id': 't1'}"));
        shows(
                "tasks/t1",
                "{'status': 'failed', 'detailed_status': {'error_code': 422, 'errors': 'VNI is not unique'}}");
        assertThat(create(ZONE)).singleElement().asString().contains("422: VNI is not unique");

        shows("tasks/t1", "{'status': 'timeout', 'detailed_status': {}}");
        assertThatThrownBy(() -> create(ZONE)).isInstanceOf(DeviceUnavailable.class);
    }

    @Test
    void aTaskThatOutlivedItsInstanceIsWaitedForBeforeAnythingIsWrittenAgain() {
        stagedAfter("weft in_progress security-zones");
        shows("diff-status", DEPLOYED);

        assertThat(hold()).map(ObservedObject::rollout).contains(Rollout.DEPLOYING);
        assertThatThrownBy(() -> create(ZONE)).hasMessageContaining("an earlier write");
        assertThat(writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"failed", "timeout"})
    void changesStillStagedAfterWeftsOwnCommitCountAsWefts(String status) {
        stagedAfter("netops succeeded deploy", "weft succeeded security-zones", "weft " + status + " deploy");

        assertThat(hold()).map(ObservedObject::rollout).contains(Rollout.STAGED);
        driver.resume(fence);
        assertThat(writeLines()).containsExactly("PUT deploy?async=full");
    }

    @Test
    void stagedChangesWithoutTasksCountAsWeftsOnlyIfTheLockSaysSo() {
        stagedAfter();
        assertThat(hold()).map(ObservedObject::vendorState).get().asString().contains("an unknown user");

        shows("lock-status", "{'lock_status': 'locked', 'lock_type': 'lock_by_changes', 'username': 'weft'}");
        assertThat(hold()).map(ObservedObject::rollout).contains(Rollout.STAGED);

        stagedAfter("admin succeeded policies");
        assertThat(hold()).map(ObservedObject::vendorState).get().asString().contains("changes of admin");
    }

    @Test
    void differingVersionsAfterARevertBlockNothingButALaggingFlagIsNotTrusted() {
        answer("GET /api/blueprints", 200, quoted(SUMMARY.replace("true", "false")));
        stagedAfter("netops succeeded policies", "netops succeeded revert");
        assertThat(hold()).isEmpty();

        stagedAfter("netops succeeded revert", "weft succeeded security-zones");
        assertThat(hold()).map(ObservedObject::rollout).contains(Rollout.STAGED);
    }

    @Test
    void aTenantsNetworkOnAPortWithoutANameIsReportedAsUnexpected() {
        found(
                "hosted_interfaces",
                "{'system': {'id': 's1', 'label': 'leaf1', 'role': 'leaf'}, 'port': {'id': 'p9', 'if_name': null}}");
        found("ep_top_level", "{'point': {'id': 'p9'}, 'template': {'id': 't'}}");
        shows("obj-policy-export", "{'policies': [{'id': 't', 'visible': true, 'attributes': {'vn_node_id': 'n'}}]}");
        shows("security-zones", "{'items': {'z': {'id': 'z', 'vrf_name': 'blue'}}}");
        shows("virtual-networks", """
                {'virtual_networks': {'n': {'id': 'n', 'label': 'web', 'security_zone_id': 'z',
                  'bound_to': [{'system_id': 's1', 'vlan_id': 101}]}}}""");

        assertThat(driver.observe(ReadScope.ofVrf("blue")))
                .map(ObservedObject::object)
                .filteredOn(SegmentPlacement.class::isInstance)
                .flatMap(placement -> ((SegmentPlacement) placement).ports())
                .containsExactly("interface p9");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "security-zones",
                "virtual-networks",
                "policies",
                "obj-policy-export",
                "configlets",
                "diff-status",
                "lock-status",
                "tasks"
            })
    void aReplyThatCannotBeReadIsNeverAnEmptyBlueprint(String path) {
        shows(path, "{}");
        assertThatThrownBy(this::hold).isInstanceOf(DeviceUnavailable.class);

        answer("GET " + BLUEPRINT + path, 502, "<html>Bad Gateway</html>");
        assertThatThrownBy(this::hold).hasMessageContaining("502");
    }
}
