package dev.weft.driver.ndfc;

import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.github.tomakehurst.wiremock.client.WireMock;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import dev.weft.testing.Reply;
import dev.weft.testing.WireTest;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Provides a driver and a stubbed NDFC that accepts its login, has two leaves and is otherwise empty. */
abstract class StubbedNdfc extends WireTest {
    static final String LAN = "/appcenter/cisco/ndfc/api/v1/lan-fabric/rest/";
    static final String VERSION = "/appcenter/cisco/ndfc/api/about/version";
    static final String FABRIC = LAN + "top-down/fabrics/f1/";
    static final String CREATE_VRFS = "POST " + LAN + "top-down/bulk-create/vrfs";
    static final String ATTACH_VRFS = "POST " + FABRIC + "vrfs/attachments";
    static final String DEPLOY_VRFS = "POST " + LAN + "top-down/vrfs/deploy";
    static final String INVENTORY = "GET " + LAN + "control/fabrics/f1/inventory/switchesByFabric";
    static final SwitchName LEAF1 = new SwitchName("leaf1");
    static final SwitchName LEAF2 = new SwitchName("leaf2");

    final NdfcDriver driver = new NdfcDriver(
            new NdfcSettings(wireUrl(), "f1", "weft", "s3cret", null, "local", 1536, NO_TLS), new Asn(65_000));

    StubbedNdfc() {
        WIRE.stubFor(WireMock.any(anyUrl()).willReturn(okJson("{}")));
        WIRE.stubFor(WireMock.get(anyUrl()).willReturn(okJson("[]")));
        answer("POST /login", 200, quoted("{'jwttoken': 'first'}"));
        answer("GET " + VERSION, 200, quoted("{'version': '12.2.2.238'}"));
        attachedNowhere(Resource.VRF, "red", "my_red", "blue");
        attachedNowhere(Resource.NETWORK, "web");
        answer(
                INVENTORY,
                200,
                quoted(
                        "[{'logicalName': 'leaf1', 'serialNumber': 'SN1'}, {'logicalName': 'leaf2', 'serialNumber': 'SN2'}]"));
    }

    /** Stubs a reply that omits the objects' lists of switches, as a real NDFC may. */
    static void attachedNowhere(Resource resource, String... names) {
        ArrayNode reply = DeviceJson.array();
        Stream.of(names).forEach(name -> reply.addObject().put(resource.nameField(), name));
        answer("GET " + FABRIC + resource.path() + "/attachments", 200, reply.toString());
    }

    static Vrf vrf(String name) {
        return new Vrf(name, new L3Vni(50001), new VlanId(2001), Set.of());
    }

    static VrfPlacement placed(String vrf, SwitchName leaf, Handoff... handoffs) {
        return new VrfPlacement(vrf, leaf, new VlanId(2001), List.of(handoffs), "");
    }

    List<Rejection> create(FabricObject... objects) {
        return driver.apply(
                Stream.of(objects).map(object -> new Change(object, null)).toList(), fence);
    }

    List<Rejection> remove(FabricObject... objects) {
        return driver.apply(
                Stream.of(objects)
                        .map(object -> new Change(null, ObservedObject.settled(object)))
                        .toList(),
                fence);
    }

    static List<LoggedRequest> writes() {
        return requests().stream()
                .filter(request -> !request.getMethod().getName().equals("GET")
                        && !request.getUrl().equals("/login"))
                .toList();
    }

    static List<String> writeLines() {
        return writes().stream()
                .map(request -> request.getMethod() + " " + request.getUrl().replace(LAN, ""))
                .toList();
    }

    static JsonNode bodyOfWrite(int index) {
        return Reply.parse(writes().get(index).getBodyAsString());
    }
}
