package dev.weft.driver.ndfc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.http.Correlation;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.VlanId;
import dev.weft.testing.Reply;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NdfcRequestsTest extends StubbedNdfc {
    private static final Segment WEB =
            new Segment("web", "red", new VlanId(101), new L2Vni(30001), InterfaceAddress.of("10.0.1.1/24"));
    private static final Handoff HANDOFF = new Handoff(
            LEAF1,
            "Ethernet1/49",
            new VlanId(7),
            InterfaceAddress.of("100.126.0.1/30"),
            Ip.of("100.126.0.2"),
            new Asn(65100));

    private static SegmentPlacement webOnLeaf1(Filter filter, String... ports) {
        return new SegmentPlacement("web", "red", LEAF1, new VlanId(101), filter, Set.of(ports));
    }

    private static JsonNode json(String text) {
        return Reply.parse(quoted(text));
    }

    private static JsonNode embedded(JsonNode parent, String field) {
        assertThat(parent.path(field).isTextual())
                .as("%s is a string of JSON", field)
                .isTrue();
        return Reply.parse(((ObjectNode) parent).remove(field).asText());
    }

    /** Removes the keys whose values are blank or false, and asserts that the {@code unset} keys are among them. */
    private static JsonNode withoutUnset(JsonNode config, String... unset) {
        List<String> keys = config.propertyStream()
                .filter(field -> field.getValue().asText().matches("|false"))
                .map(Map.Entry::getKey)
                .toList();
        assertThat(keys).contains(unset);
        return ((ObjectNode) config).remove(keys);
    }

    @Test
    void aVrfIsCreatedThenAttachedWithItsHandoffThenDeployedBySwitch() {
        assertThat(create(vrf("wv-red"), placed("wv-red", LEAF1, HANDOFF))).isEmpty();

        assertThat(writeLines())
                .containsExactly(
                        "POST top-down/bulk-create/vrfs",
                        "POST top-down/fabrics/f1/vrfs/attachments",
                        "POST top-down/vrfs/deploy");
        assertThat(fence.writes()).isEqualTo(3);
        JsonNode vrf = bodyOfWrite(0).get(0);
        assertThat(withoutUnset(
                        embedded(vrf, "vrfTemplateConfig"),
                        "configureStaticDefaultRouteFlag",
                        "advertiseHostRouteFlag",
                        "vrfDescription"))
                .isEqualTo(json("""
                {'vrfName': 'wv-red', 'vrfSegmentId': '50001', 'vrfVlanId': '2001', 'mtu': '9216', 'tag': '12345', 'nveId': '1',
                 'vrfRouteMap': 'FABRIC-RMAP-REDIST-SUBNET', 'maxBgpPaths': '1', 'maxIbgpPaths': '2',
                 'v6VrfRouteMap': 'FABRIC-RMAP-REDIST-SUBNET', 'advertiseDefaultRouteFlag': 'true',
                 'ipv6LinkLocalFlag': 'true', 'bgpPasswordKeyType': '3'}"""));
        assertThat(vrf).isEqualTo(json("""
                {'fabric': 'f1', 'vrfName': 'wv-red', 'vrfId': 50001, 'vrfTemplate': 'Default_VRF_Universal',
                 'vrfExtensionTemplate': 'Default_VRF_Extension_Universal'}"""));
        JsonNode attachment = bodyOfWrite(1).at("/0/lanAttachList/0");
        assertThat(embedded(embedded(attachment, "extensionValues"), "VRF_LITE_CONN"))
                .isEqualTo(json("""
                {'VRF_LITE_CONN': [{'IF_NAME': 'Ethernet1/49', 'DOT1Q_ID': '7', 'IP_MASK': '100.126.0.1/30',
                  'NEIGHBOR_IP': '100.126.0.2', 'NEIGHBOR_ASN': '65100', 'IPV6_MASK': '', 'IPV6_NEIGHBOR': '',
                  'PEER_VRF_NAME': 'wv-red', 'AUTO_VRF_LITE_FLAG': 'false', 'VRF_LITE_JYTHON_TEMPLATE': 'Ext_VRF_Lite_Jython'}]}"""));
        assertThat(attachment).isEqualTo(json("""
                {'fabric': 'f1', 'vrfName': 'wv-red', 'serialNumber': 'SN1', 'deployment': true, 'vlan': 2001,
                 'instanceValues': '', 'freeformConfig': 'vrf context wv-red\\n  ip route 0.0.0.0/0 100.126.0.2'}"""));
        assertThat(bodyOfWrite(2)).isEqualTo(json("{'SN1': 'wv-red'}"));
    }

    @Test
    void aSegmentCarriesItsGatewayAndItsAttachmentTheAcl() {
        Rule https =
                new Rule(Rule.Action.ALLOW, Rule.Protocol.TCP, Cidr.ANY, Cidr.of("10.0.1.0/24"), null, Range.of("443"));

        create(WEB, webOnLeaf1(new Filter.Entries(List.of(new Filter.Entry(https, false)))));

        assertThat(writeLines())
                .containsExactly(
                        "POST top-down/bulk-create/networks",
                        "POST top-down/fabrics/f1/networks/attachments",
                        "POST top-down/networks/deploy");
        JsonNode network = bodyOfWrite(0).get(0);
        assertThat(withoutUnset(embedded(network, "networkTemplateConfig"), "isLayer2Only", "mcastGroup"))
                .isEqualTo(json("""
                {'networkName': 'web', 'vrfName': 'red', 'segmentId': '30001', 'vlanId': '101', 'gatewayIpAddress': '10.0.1.1/24',
                 'enableL3OnBorder': 'true', 'mtu': '9216', 'tag': '12345', 'nveId': '1'}"""));
        assertThat(network).isEqualTo(json("""
                {'fabric': 'f1', 'networkName': 'web', 'vrf': 'red', 'networkId': 30001, 'networkTemplate': 'Default_Network_Universal',
                 'networkExtensionTemplate': 'Default_Network_Extension_Universal'}"""));
        assertThat(bodyOfWrite(1).at("/0/lanAttachList/0/freeformConfig").asText())
                .isEqualTo("""
                ip access-list weft-vlan101
                  10 permit tcp any 10.0.1.0/24 eq 443
                  20 deny ip any any
                interface Vlan101
                  ip access-group weft-vlan101 out""");
    }

    @Test
    void aPortLeavesOnlyByBeingNamed() {
        Change swap = new Change(
                webOnLeaf1(Filter.NONE, "Ethernet1/1", "Ethernet1/2"),
                ObservedObject.settled(webOnLeaf1(Filter.NONE, "Ethernet1/2", "Ethernet1/3")));

        driver.apply(List.of(swap), fence);

        assertThat(bodyOfWrite(0).at("/0/lanAttachList/0/switchPorts").asText()).isEqualTo("Ethernet1/1");
        assertThat(bodyOfWrite(0).at("/0/lanAttachList/0/detachSwitchPorts").asText())
                .isEqualTo("Ethernet1/3");
    }

    @Test
    void anUpdateSendsBackTheSettingsThatWeftDoesNotKnow() {
        answer(
                "GET " + FABRIC + "networks/web",
                200,
                quoted("{'displayName': 'theirs', 'networkTemplateConfig': '{\\'mtu\\': \\'9000\\'}'}"));

        driver.apply(List.of(new Change(WEB, ObservedObject.settled(WEB))), fence);

        assertThat(writeLines()).containsExactly("PUT top-down/fabrics/f1/networks/web");
        assertThat(bodyOfWrite(0).path("displayName").asText()).isEqualTo("theirs");
        assertThat(embedded(bodyOfWrite(0), "networkTemplateConfig").path("mtu").asText())
                .isEqualTo("9000");
    }

    @Test
    void aPlacementIsDetachedAndDeployedAndAnObjectDeleted() {
        remove(placed("blue", LEAF2), WEB, vrf("red"), new FabricObject.Remnant("gone", "36407"));

        assertThat(writeLines())
                .containsExactly(
                        "POST top-down/fabrics/f1/vrfs/attachments",
                        "POST top-down/vrfs/deploy",
                        "DELETE top-down/fabrics/f1/bulk-delete/networks?network-names=web",
                        "DELETE top-down/fabrics/f1/bulk-delete/vrfs?vrf-names=red",
                        "DELETE resource-manager/resources?id=36407");
        assertThat(bodyOfWrite(0).at("/0/lanAttachList/0/deployment")).isEqualTo(BooleanNode.FALSE);
    }

    @Test
    void manyVrfsShareOneDeploy() {
        create(placed("red", LEAF1), placed("red", LEAF2), placed("blue", LEAF1));

        assertThat(writes()).hasSize(2);
        assertThat(bodyOfWrite(1)).isEqualTo(json("{'SN1': 'red,blue', 'SN2': 'red'}"));
    }

    @Test
    void everyCallCarriesTheCorrelationId() {
        Correlation.run("trace-1", () -> create(vrf("red")));

        assertThat(requests())
                .isNotEmpty()
                .allSatisfy(request ->
                        assertThat(request.getHeader("X-Correlation-Id")).isEqualTo("trace-1"));
    }

    @Test
    void aPasswordIsTradedForATokenOnce() {
        driver.observe(ReadScope.ofVrf("red"));

        assertThat(requests())
                .map(LoggedRequest::getUrl)
                .containsExactly("/login", VERSION, FABRIC + "vrfs", FABRIC + "networks");
        assertThat(Reply.parse(requests().get(0).getBodyAsString()))
                .isEqualTo(json("{'userName': 'weft', 'userPasswd': 's3cret', 'domain': 'local'}"));
        assertThat(requests().get(2).getHeader("Authorization")).isEqualTo("Bearer first");
    }

    @Test
    void anApiKeyNeedsNoLogin() {
        new NdfcDriver(new NdfcSettings(wireUrl(), "f1", "weft", null, "key\n", "local", 1536, NO_TLS), new Asn(65_000))
                .observe(ReadScope.ofVrf("red"));

        assertThat(requests())
                .hasSize(3)
                .allSatisfy(request -> assertThat(
                                List.of(request.getHeader("X-Nd-Username"), request.getHeader("X-Nd-Apikey")))
                        .containsExactly("weft", "key"));
    }
}
