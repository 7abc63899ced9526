package dev.weft.perimeter.f5;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.tomakehurst.wiremock.WireMockServer;
import dev.weft.device.Batch;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Tls;
import dev.weft.fabric.SwitchName;
import dev.weft.net.Asn;
import dev.weft.net.Cidr;
import dev.weft.net.InterfaceAddress;
import dev.weft.net.Ip;
import dev.weft.net.Range;
import dev.weft.net.Rule;
import dev.weft.net.VlanId;
import dev.weft.perimeter.FirewallPolicy;
import dev.weft.perimeter.FirewallRule;
import dev.weft.perimeter.RuleSheet;
import dev.weft.sandbox.f5.F5Simulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.site.BorderPair;
import dev.weft.site.Outside;
import dev.weft.testing.Golden;
import dev.weft.testing.OpenFence;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class F5DriverTest {
    private static final Cidr SUBNET = Cidr.of("10.0.1.0/24");
    private static final FirewallRule OUT = new FirewallRule(
            Rule.Action.ALLOW,
            FirewallRule.Zone.HANDOFF,
            FirewallRule.Zone.OUTSIDE,
            SUBNET,
            null,
            null,
            null,
            null,
            null,
            null);
    private static final FirewallRule IN = new FirewallRule(
            Rule.Action.ALLOW,
            FirewallRule.Zone.OUTSIDE,
            FirewallRule.Zone.HANDOFF,
            Cidr.of("198.51.100.0/24"),
            Cidr.of("198.18.0.9/32"),
            Rule.Protocol.TCP,
            Range.of("8000-8100"),
            List.of(Ip.of("10.0.1.5"), Ip.of("10.0.1.6")),
            null,
            "the words of a tenant");
    private static final Outside OUTSIDE = new Outside(F5Simulator.UPLINK, null, List.of());

    private F5Simulator device;
    private F5Driver driver;

    private static FirewallPolicy policy(int n, FirewallRule... rules) {
        List<RuleSheet.Link> links = Stream.of(0, 1)
                .map(side -> new RuleSheet.Link(
                        "1." + (side + 1),
                        new VlanId(10 + n),
                        InterfaceAddress.of("100.126.%d.%d/30".formatted(n, 4 * side + 2)),
                        new Asn(65100),
                        new SwitchName("border" + side),
                        "swp49",
                        InterfaceAddress.of("100.126.%d.%d/30".formatted(n, 4 * side + 1)),
                        new Asn(65000)))
                .toList();
        return new FirewallPolicy(
                "weft_00000000000" + n,
                2000 + n,
                links,
                Ip.of("198.18.0." + n),
                rules.length == 0 ? List.of() : List.of(SUBNET),
                List.of(rules));
    }

    private static F5Driver driverFor(String url, String... tags) {
        List<BorderPair> pairs = Stream.of(tags)
                .map(range -> new BorderPair(
                        "pair" + range,
                        Range.of(range),
                        List.of(new BorderPair.Link("leaf" + range, "swp49", "1.1", List.of()))))
                .toList();
        return new F5Driver(
                new F5Settings(url, "weft", "simulated", "tmos", new Tls(null, null, null)), OUTSIDE, pairs);
    }

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        device = new F5Simulator(0, directory.resolve("firewall.jsonl"), Duration.ZERO);
        driver = driverFor(device.url());
    }

    @AfterEach
    void stop() throws IOException {
        device.close();
    }

    private JsonNode applied(FirewallPolicy policy) {
        driver.apply(policy, new OpenFence());
        assertThat(driver.differences(policy)).isEmpty();
        return device.report().state();
    }

    @Test
    void anOpenVpcGetsARouteDomainAndListenersThatEachEndInADrop() throws IOException {
        assertThat(driver.differences(policy(1, OUT, IN))).hasSize(8);

        JsonNode state = applied(policy(1, OUT, IN));

        Golden.check("f5", state);
        JsonNode edge = state.at("/tenants/weft_000000000001/edge");
        assertThat(edge.findParents("virtualAddresses")).hasSize(2).allSatisfy(listener -> {
            String policy = listener.at("/policyFirewallEnforced/use").asText();
            JsonNode rules =
                    edge.path(edge.path(policy).at("/rules/0/use").asText()).path("rules");
            assertThat(rules.get(rules.size() - 1).toString())
                    .contains("\"action\":\"drop\"")
                    .doesNotContain("source", "destination", "protocol");
        });
        assertThat(state.toString()).doesNotContain(IN.reason());
    }

    @Test
    void closingAVpcLeavesNothingOfItAndAnotherWithTheSameRangeUntouched() {
        JsonNode before = applied(policy(2, OUT));
        applied(policy(1, OUT, IN));
        assertThat(applied(policy(1, OUT)).toString()).doesNotContain("198.18.0.9");
        device.expireTokens();

        assertThat(applied(policy(1))).isEqualTo(before);
    }

    @Test
    void whicheverReplyIsLostARepeatEndsInTheSameState() {
        JsonNode closed = device.report().state();
        JsonNode open = applied(policy(1, OUT, IN));
        for (int lost = 1; lost <= 7; lost++) {
            for (FirewallPolicy policy : List.of(policy(1), policy(1, OUT, IN))) {
                AtomicInteger left = new AtomicInteger(lost);
                device.watch(call -> {
                    if (!call.method().equals("GET") && left.decrementAndGet() == 0) {
                        device.setFault(Fault.LOSE_REPLY, 1);
                    }
                });
                assertThatThrownBy(() -> driver.apply(policy, new OpenFence())).isInstanceOf(DeviceUnavailable.class);
                assertThat(applied(policy)).isEqualTo(policy.isClosed() ? closed : open);
            }
        }
    }

    @Test
    void aFailureInsideA200IsARefusalAndABusyDeviceIsNot() {
        applied(policy(1, OUT));
        device.setFault(Fault.REJECT, 1);
        assertThatThrownBy(() -> driver.apply(policy(1, OUT, IN), new OpenFence()))
                .isInstanceOf(Batch.TurnedDown.class)
                .hasMessageContaining("declaration failed");

        device.setDeployTime(Duration.ofHours(1));
        OpenFence impatient = new OpenFence(Duration.ofMillis(500));
        assertThatThrownBy(() -> driver.apply(policy(1, OUT, IN), impatient)).isInstanceOf(DeviceUnavailable.class);
        assertThat(impatient.timeouts()).isOne();
        assertThatThrownBy(() -> driver.apply(policy(1, OUT, IN), new OpenFence()))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("in progress on device");
    }

    @Test
    void aTenantDeclaredBySomebodyElseDiffersAndIsPutRight() {
        JsonNode wanted = applied(policy(1, OUT));
        device.tamper("drop-acl");

        assertThat(driver.differences(policy(1, OUT))).containsExactly("the AS3 tenant weft_000000000001 differs");
        assertThat(applied(policy(1, OUT))).isEqualTo(wanted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shared/appsvcs/declare | 404 | {"code":404}
            shared/appsvcs/declare | 200 | <html>
            tm/net/route           | 200 | {}
            tm/net/self            | 503 | restarting
            """)
    void aBrokenReadIsNeverAnEmptyFirewall(String path, int status, String body) {
        WireMockServer stub =
                new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
        stub.start();
        try {
            stub.stubFor(any(urlPathMatching("/mgmt/.*"))
                    .willReturn(okJson("{\"kind\":\"list\",\"class\":\"ADC\",\"token\":{\"token\":\"t\"}}")));
            F5Driver stubbed = driverFor("http://127.0.0.1:" + stub.port());
            assertThat(stubbed.differences(policy(1))).isEmpty();

            stub.stubFor(get("/mgmt/" + path)
                    .willReturn(aResponse().withStatus(status).withBody(body)));
            assertThatThrownBy(() -> stubbed.differences(policy(1))).isInstanceOf(DeviceUnavailable.class);
        } finally {
            stub.stop();
        }
    }

    @Test
    void borderPairsThatShareTagsAreRefusedAtTheStart() {
        assertThatThrownBy(() -> driverFor(device.url(), "2-100", "100-200"))
                .hasMessageContaining("pair2-100 and pair100-200 overlap");
    }
}
