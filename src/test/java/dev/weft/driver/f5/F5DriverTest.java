package dev.weft.driver.f5;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static dev.weft.driver.f5.Packets.DROPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.tomakehurst.wiremock.WireMockServer;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.Rule;
import dev.weft.sandbox.f5.F5Simulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.Golden;
import dev.weft.testing.OpenFence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class F5DriverTest extends F5Rig {
    private static final String OUTSIDE = F5Simulator.UPLINK;

    @Test
    void anOpenVpcGetsARouteDomainAndListenersThatEachEndInADrop() throws IOException {
        assertThat(driver.differences(policy(1, OUT, IN))).hasSize(20);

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
    void anInboundRuleCarriesItsConnectionsAndNoOthers() {
        applied(policy(1, OUT, IN));

        assertThat(fromOutside("tcp", "198.51.100.7", 8000)).isEqualTo(VPC);
        assertThat(fromOutside("tcp", "198.51.100.7", 22)).isEqualTo(DROPPED);
        assertThat(fromOutside("tcp", "203.0.113.7", 8000)).isEqualTo(DROPPED);
        assertThat(fromOutside("udp", "198.51.100.7", 8000)).isEqualTo(DROPPED);
        assertThat(applied(policy(1, OUT)).at("/route-domain/1/strict").asText())
                .isEqualTo("enabled");
    }

    @Test
    void anOutboundRuleMatchesInTheVpcsOwnDomainAndSparesTheSharedServices() {
        applied(policy(1, withDns(OUT)));

        assertThat(fromVpc("tcp", "203.0.113.7", 443)).isEqualTo(OUTSIDE);
        assertThat(fromVpc("udp", "172.31.2.53", 53)).isEqualTo(OUTSIDE);
        assertThat(fromVpc("tcp", "172.31.2.53", 22)).isEqualTo(DROPPED);
        assertThat(fromVpc("icmp", "172.31.2.53", 0)).isEqualTo(DROPPED);
    }

    @Test
    void icmpLeavesOnlyWhereARuleLetsIt() {
        applied(policy(1, outbound(Rule.Protocol.TCP, null, "443"), outbound(Rule.Protocol.ICMP, OFFICE, null)));

        assertThat(fromVpc("icmp", "203.0.113.7", 0)).isEqualTo(DROPPED);
        assertThat(fromVpc("icmp", "198.51.100.7", 0)).isEqualTo(OUTSIDE);
    }

    @Test
    void icmpEntersOnlyWhereARuleLetsIt() {
        applied(policy(1, IN));
        assertThat(fromOutside("icmp", "198.51.100.7", 0)).isEqualTo(DROPPED);

        applied(policy(1, IN, inbound(Rule.Protocol.ICMP, OFFICE, null), inbound(null, "192.0.2.1/32", null)));
        assertThat(fromOutside("icmp", "198.51.100.7", 0)).isEqualTo(VPC);
        assertThat(fromOutside("icmp", "192.0.2.1", 0)).isEqualTo(VPC);
        assertThat(fromOutside("icmp", "192.0.2.2", 0)).isEqualTo(DROPPED);
    }

    @Test
    void aVpcDoesNotReachAnotherWhoseDomainIsNotStrictUnlessARouteLeadsThereAndThatIsReported() {
        FirewallPolicy other = policy(2, OUT, inbound(null, "0.0.0.0/0", null));
        applied(other);
        applied(policy(1, OUT));
        byHand("DELETE", "net/route/~Common~" + VPC + "_10.0.1.0_24", "");
        assertThat(fromVpc("tcp", "10.0.1.6", 22)).isEqualTo(OUTSIDE);
        assertThat(fromVpc("tcp", "198.18.0.9", 22)).isEqualTo(OUTSIDE);

        byHand(
                "POST",
                "net/route",
                "{'name': 'leak', 'partition': 'Common', 'network': '10.0.0.0/8', 'gw': '100.126.2.1%2002'}");

        assertThat(fromVpc("tcp", "10.0.1.6", 22)).isEqualTo(other.name());
        assertThat(driver.differences(other)).singleElement().asString().startsWith("net/route/~Common~leak uses");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            net/route        | 'network': '10.9.0.0%2001/16', 'gw': '192.0.2.1'
            net/route        | 'network': '10.9.0.0/16', 'tmInterface': '/Common/weft_000000000001'
            net/route-domain | 'id': 7, 'parent': '/Common/weft_000000000001'
            net/self         | 'address': '10.0.1.1%2001/24', 'vlan': '/Common/weft_000000000001'
            ltm/pool         | 'members': [{'name': 'web:80', 'address': '10.0.1.5%2001'}]
            ltm/nat          | 'originatingAddress': '10.0.1.5%2001', 'translationAddress': '198.18.0.77'
            ltm/virtual      | 'destination': '/Common/any:0', 'vlansEnabled': true, 'vlans': ['/Common/weft_000000000001']
            """)
    void somebodyElsesWayIntoOrOutOfTheDomainIsReportedAndLeftAlone(String collection, String fields) {
        applied(policy(1, OUT, IN));
        byHand("POST", collection, "{'name': 'theirs', 'partition': 'Common', " + fields + "}");

        driver.apply(policy(1, OUT, IN), new OpenFence());

        assertThat(driver.differences(policy(1, OUT, IN)))
                .singleElement()
                .asString()
                .startsWith(collection + "/~Common~theirs uses");
    }

    @ParameterizedTest
    @CsvSource({"security/firewall/global-rules, enforcedPolicy", "net/route-domain/~Common~0, fwEnforcedPolicy"})
    void anEarlierPolicyThatAcceptsDecisivelyIsReported(String context, String field) {
        String rules = "'rules': [{'name': 'open', 'action': 'accept-decisively', 'source': {'vlans': [%s]}}]";
        String policies = "security/firewall/policy";
        byHand("POST", policies, "{'name': 'site', 'partition': 'Common', " + rules.formatted("'/Common/ha'") + "}");
        byHand("PATCH", context, "{'" + field + "': '/Common/site'}");
        applied(policy(1, OUT, IN));

        byHand("PATCH", policies + "/~Common~site", "{" + rules.formatted("") + "}");

        assertThat(driver.differences(policy(1, OUT, IN)))
                .singleElement()
                .asString()
                .startsWith("the rule open of /Common/site");
    }

    @Test
    void anInboundRuleIsNotInForceWhileTheOutsideDomainIsStrict() {
        byHand("PATCH", "net/route-domain/~Common~0", "{'strict': 'enabled'}");

        driver.apply(policy(1, OUT, IN), new OpenFence());

        assertThat(fromOutside("tcp", "198.51.100.7", 8000)).isEqualTo(DROPPED);
        assertThat(driver.differences(policy(1, OUT, IN)))
                .singleElement()
                .asString()
                .contains("route-domain 0 strict disabled");
        assertThat(applied(policy(1, OUT)).at("/route-domain/0/strict").asText())
                .isEqualTo("enabled");
    }

    @Test
    void whicheverReplyIsLostARepeatEndsInTheSameState() {
        JsonNode closed = device.report().state();
        JsonNode open = applied(policy(1, OUT, IN));
        for (int lost = 1; lost <= 11; lost++) {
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

    private List<Rejection> rejections(FirewallPolicy policy) {
        return Batch.send(List.of(VPC), 1, name -> {
            driver.apply(policy, new OpenFence());
            return List.of();
        });
    }

    @Test
    void aFailedDeployIsTriedAgainAndARefusedObjectIsNot() {
        applied(policy(1, OUT));

        device.setFault(Fault.REJECT, 1);
        assertThat(rejections(policy(1, OUT)))
                .singleElement()
                .matches(no -> no.passing() && no.reason().contains("declaration failed"));
        device.setFault(Fault.REJECT, 1);
        assertThat(rejections(policy(1, OUT, IN))).singleElement().matches(no -> !no.passing());
        assertThat(rejections(policy(1))).isEmpty();
    }

    @Test
    void aSaveMayTakeLongerThanAWrite() {
        device.setSaveTime(Duration.ofMillis(700));
        OpenFence impatient = new OpenFence(Duration.ofMillis(500));

        driver.apply(policy(1, OUT), impatient);

        assertThat(device.hasUnsavedChanges()).isFalse();
        assertThat(impatient.timeouts()).isZero();
    }

    @Test
    void aBusyDeviceIsUnavailable() {
        device.setDeployTime(Duration.ofHours(1));
        OpenFence impatient = new OpenFence(Duration.ofMillis(500));
        assertThatThrownBy(() -> driver.apply(policy(1, OUT, IN), impatient)).isInstanceOf(DeviceUnavailable.class);
        assertThat(impatient.timeouts()).isOne();
        assertThatThrownBy(() -> driver.apply(policy(1, OUT, IN), new OpenFence()))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("in progress on device");
    }

    @Test
    void policiesThatAreRemovedOutsideAs3AreDetectedAndRestored() {
        JsonNode wanted = applied(policy(1, IN));
        device.tamper("drop-acl");

        assertThat(device.report().state().path("tenants")).isEqualTo(wanted.path("tenants"));
        assertThat(fromVpc("tcp", "203.0.113.7", 443)).isEqualTo(OUTSIDE);
        assertThat(driver.differences(policy(1, IN))).hasSize(3).allMatch(its -> its.endsWith("in fwEnforcedPolicy"));
        assertThat(applied(policy(1, IN))).isEqualTo(wanted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ltm/virtual/~VPC~edge~in_198_18_0_9_tcp            | 'ipProtocol': 'any'
            ltm/virtual/~VPC~edge~in_198_18_0_9_tcp            | 'vlans': ['/Common/external', '/Common/VPC']
            ltm/virtual/~VPC~edge~egress                       | 'rules': ['/Common/redirect']
            ltm/virtual/~VPC~edge~egress                       | 'securityNatPolicy': {'useDevicePolicy': 'no'}
            ltm/virtual-address/~VPC~in_198_18_0_9             | 'icmpEcho': 'enabled'
            ltm/pool/~VPC~edge~in_198_18_0_9_targets           | 'members': [{'name': 'x', 'address': '10.0.1.9%2001'}]
            security/firewall/policy/~VPC~edge~egress_policy   | 'rules': []
            security/firewall/policy/~Common~VPC_outbound      | 'rules': [{'name': 'x', 'action': 'accept-decisively'}]
            security/firewall/rule-list/~VPC~edge~egress_rules | 'rules': [{'name': 'x', 'action': 'accept'}]
            security/nat/source-translation/~VPC~edge~egress_address | 'addresses': [{'name': '198.18.0.2'}]
            net/route-domain/~Common~VPC                       | 'parent': '/Common/other'
            net/self/~Common~VPC_100.126.1.2                   | 'allowService': 'all'
            """)
    void anEditOutsideAs3IsFoundAndUndone(String path, String fields) {
        JsonNode wanted = applied(policy(1, OUT, IN));

        byHand("PATCH", path.replace("VPC", VPC), "{" + fields.replace("VPC", VPC) + "}");

        assertThat(driver.differences(policy(1, OUT, IN)))
                .singleElement()
                .asString()
                .startsWith(path.replace("VPC", VPC) + " differs in");
        assertThat(applied(policy(1, OUT, IN))).isEqualTo(wanted);
    }

    @Test
    void aDisabledDropIsFoundAndEnabledAgainThoughAs3DoesNotSeeIt() {
        JsonNode wanted = applied(policy(1, IN));
        JsonNode list = wanted.path("security/firewall/rule-list").get(1).deepCopy();
        list.withObject("/rules/1").put("status", "disabled");

        byHand("PATCH", "security/firewall/rule-list/~" + VPC + "~edge~in_198_18_0_9_rules", list.toString());

        assertThat(fromOutside("tcp", "203.0.113.7", 22)).isEqualTo(VPC);
        assertThat(driver.differences(policy(1, IN))).hasSize(1);
        assertThat(applied(policy(1, IN))).isEqualTo(wanted);
    }

    /**
     * The fixture is the device state that the released driver and simulator produced for a VPC with an ICMP rule in
     * each direction.
     */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatTheReleaseWroteIsBroughtToThePresentFormOrDeleted(boolean stays, @TempDir Path directory)
            throws IOException {
        FirewallPolicy released =
                policy(1, outbound(Rule.Protocol.ICMP, OFFICE, null), IN, inbound(Rule.Protocol.ICMP, OFFICE, null));
        FirewallPolicy wanted = stays ? released : policy(1);
        JsonNode fresh = applied(wanted);
        stop();
        startFrom(Files.copy(Path.of("src/test/resources/released/firewall.jsonl"), directory.resolve("old.jsonl")));

        assertThat(fromVpc("icmp", "203.0.113.7", 0)).isEqualTo(OUTSIDE);
        assertThat(driver.differences(wanted)).isNotEmpty();
        assertThat(applied(wanted)).isEqualTo(fresh);
    }

    @Test
    void theListenersLogToTheSitesProfileAndKeepNoClientOnOneTarget() {
        driver = driverFor(device.url(), "drops");

        assertThat(applied(policy(1, OUT, IN)).path("ltm/virtual")).hasSize(2).allSatisfy(listener -> {
            assertThat(listener.at("/securityLogProfiles/0").asText()).isEqualTo("/Common/drops");
            assertThat(listener.has("persist")).isFalse();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14.1.5.6 | 3.56.0 | true  | BIG-IP 14.1.5.6; Weft supports 15.1 to 17.x
            21.0.0   | 3.56.0 | true  | BIG-IP 21.0.0; Weft supports 15.1 to 17.x
            15.1.10  | 3.52.0 | true  | AS3 3.52.0; Weft supports 3.53
            17.5.1   | 3.53.0 | false | AFM, is not provisioned
            """)
    void unsupportedSoftwareIsNeitherWrittenToNorCompared(String bigIp, String as3, boolean afm, String words) {
        device.setSoftware(new F5Simulator.Software(bigIp, as3, afm));

        assertThatThrownBy(() -> driver.apply(policy(1, OUT), new OpenFence())).hasMessageContaining(words);
        assertThatThrownBy(() -> driver.differences(policy(1))).hasMessageContaining(words);
        assertThat(device.report().writes()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shared/appsvcs/info    | 404 | {"code":404}
            tm/ltm/virtual         | 200 | <html>
            tm/auth/partition      | 404 | {"code":404}
            tm/net/route           | 200 | {}
            tm/net/self            | 503 | restarting
            """)
    void aBrokenReadIsNeverAnEmptyFirewall(String path, int status, String body) {
        WireMockServer stub =
                new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
        stub.start();
        try {
            stub.stubFor(any(urlPathMatching("/mgmt/.*")).willReturn(okJson("""
                    {"kind": "list", "token": {"token": "t"}, "version": "3.56.0",
                     "slots": [{"isActive": true, "version": "17.1.2"}], "items": [{"name": "afm", "level": "nominal"}]}""")));
            F5Driver stubbed = driverFor("http://127.0.0.1:" + stub.port(), null);
            assertThat(stubbed.differences(policy(1))).isEmpty();

            stub.stubFor(get(urlPathMatching("/mgmt/" + path))
                    .willReturn(aResponse().withStatus(status).withBody(body)));
            assertThatThrownBy(() -> stubbed.differences(policy(1))).isInstanceOf(DeviceUnavailable.class);
        } finally {
            stub.stop();
        }
    }

    @Test
    void borderPairsThatShareTagsAreRefusedAtTheStart() {
        assertThatThrownBy(() -> driverFor(device.url(), null, "2-100", "100-200"))
                .hasMessageContaining("pair2-100 and pair100-200 overlap");
    }
}
