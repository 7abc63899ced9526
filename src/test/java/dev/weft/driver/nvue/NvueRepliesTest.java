package dev.weft.driver.nvue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.WireMock;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import dev.weft.domain.ethernet.OperStatus;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceHttp;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.SwitchName;
import dev.weft.testing.OpenFence;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests the driver with replies in the shapes that NVIDIA documents and real clients expect. The simulator does not
 * produce all of them.
 */
class NvueRepliesTest {
    private static final WireMockServer WIRE =
            new WireMockServer(WireMockConfiguration.options().dynamicPort().bindAddress("127.0.0.1"));

    private NvueSwitch leaf;

    @BeforeAll
    static void start() {
        WIRE.start();
    }

    @AfterAll
    static void stop() {
        WIRE.stop();
    }

    @BeforeEach
    void beAHealthySwitch() {
        WIRE.resetAll();
        WIRE.stubFor(
                WireMock.post(WireMock.anyUrl()).willReturn(WireMock.okJson("{\"17\": {\"state\": \"pending\"}}")));
        WIRE.stubFor(WireMock.patch(WireMock.anyUrl()).willReturn(WireMock.okJson("{}")));
        answer("system", 200, "{'version': {'product-release': '5.15.0'}}");
        answer("", 200, "{'interface': {}}");
        answer("revision", 200, "{}");
        leaf = new NvueSwitch(
                new SwitchName("leaf1"),
                new DeviceHttp("NVUE", "http://127.0.0.1:" + WIRE.port(), new Tls(null, null, null)),
                "Basic x",
                12_500);
    }

    private static void answer(String path, int status, String body) {
        WIRE.stubFor(WireMock.get(WireMock.urlPathEqualTo("/nvue_v1/" + path))
                .willReturn(WireMock.status(status).withBody(body.replace('\'', '"'))));
    }

    private void revise(String verdict) {
        answer("revision/17", 200, verdict);
        leaf.revise(List.of(DeviceJson.object()), false, new OpenFence(Duration.ofSeconds(30)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'build': 'Cumulus Linux 5.12.0'}            | UP_TO_5_14
            {'product-release': '5.11.1'}                | UP_TO_5_14
            {'version': {'product-release': '5.14.0'}}   | UP_TO_5_14
            {'version': {'product-release': '5.16.1'}}   | FROM_5_15
            """)
    void theDialectFollowsTheReleaseWhereverItStands(String system, Dialect dialect) {
        answer("system", 200, system);

        assertThat(leaf.read().dialect()).isEqualTo(dialect);
        WIRE.verify(
                dialect == Dialect.FROM_5_15 ? 1 : 0,
                WireMock.getRequestedFor(WireMock.urlMatching(".*expand=true.*")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``     | 200 | {}                           | no interfaces
            ``     | 200 | []                           | not a JSON object
            ``     | 200 | <html>Sign in</html>         | not a JSON object
            ``     | 403 | Forbidden                    | first password
            ``     | 200 | {'interface': {'swp1-4': {}}} | the range swp1-4
            system | 200 | {'product-release': '6.12.0'} | use Cumulus Linux 5.11 to 5.18
            system | 200 | {'product-release': '5.10.1'} | 5.10.1
            system | 200 | {'product-release': '5.19.0'} | 5.19.0
            """)
    void aBrokenReplyIsNeverTakenForAnEmptySwitch(String path, int status, String body, String cause) {
        answer(path, status, body);

        assertThatThrownBy(leaf::read).isInstanceOf(DeviceUnavailable.class).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'state': 'applied_and_saved'}",
                "{'17': {'state': 'applied'}}",
                "{'state': 'apply_fail', 'transition': {'issue': {'0': {'message': 'No config diff'}}}}"
            })
    void everyFormOfSuccessEndsTheRevisionAndNoFailureIsTakenForSuccess(String verdict) {
        revise(verdict);

        WIRE.verify(
                1,
                WireMock.patchRequestedFor(WireMock.urlPathEqualTo("/nvue_v1/revision/17"))
                        .withRequestBody(
                                WireMock.equalToJson(
                                        "{\"state\": \"apply\", \"auto-prompt\": {\"ays\": \"ays_yes\", \"ignore_fail\": \"ignore_fail_no\"}}")));
    }

    @Test
    void anInvalidRevisionIsARefusalAndAFailedOneIsAFault() {
        String verdict = "{'state': '%s', 'transition': {'issue': {'0': {'message': 'no router ID'}}}}";

        assertThatThrownBy(() -> revise(verdict.formatted("invalid")))
                .isInstanceOf(Batch.RejectedCall.class)
                .hasMessageContaining("no router ID");
        assertThatThrownBy(() -> revise(verdict.formatted("apply_fail")))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("no router ID");
    }

    @Test
    void anErrorAmongTheIssuesIsAFaultInAnyState() {
        assertThatThrownBy(
                        () -> revise(
                                "{'state': 'applied', 'transition': {'issue': {'0': {'severity': 'error', 'message': 'ifreload failed'}}}}"))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("ifreload failed");
    }

    @Test
    void aRevisionIsNotAppliedOverOneThatSomebodyAppliedMeanwhile() {
        WIRE.stubFor(WireMock.patch(WireMock.anyUrl())
                .inScenario("race")
                .willReturn(WireMock.okJson("{}"))
                .willSetStateTo("overtaken"));
        WIRE.stubFor(WireMock.get("/nvue_v1/revision")
                .inScenario("race")
                .whenScenarioStateIs("overtaken")
                .willReturn(WireMock.okJson("{\"18\": {\"state\": \"applied\"}}")));

        assertThatThrownBy(() -> revise("{'state': 'applied'}")).hasMessageContaining("somebody applied revision 18");

        WIRE.verify(0, WireMock.patchRequestedFor(WireMock.urlPathEqualTo("/nvue_v1/revision/17")));
    }

    @Test
    void everySessionThatIsNotEstablishedIsDown() {
        answer(
                "vrf/default/router/bgp/neighbor",
                200,
                "{'swp1': {'state': 'Established'}, 'swp2': {'state': 'clearing'}, 'swp3': {'session-state': 'deleted'}}");

        assertThat(leaf.sessions().map(OperStatus::up)).containsExactly(true, false, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"reloading", "ignore_fail", "confirm", "some_new_state"})
    void aPromptOrAnUnknownStateKeepsTheSwitchBusy(String state) {
        answer("revision", 200, "{'3': {'state': 'applied'}, '4': {'state': '" + state + "'}}");

        assertThat(leaf.busyWith()).contains("applying revision 4 (" + state + ")");
    }
}
