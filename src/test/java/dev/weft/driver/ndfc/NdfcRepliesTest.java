package dev.weft.driver.ndfc;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.containing;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.client.WireMock;
import com.github.tomakehurst.wiremock.http.Fault;
import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import dev.weft.testing.OpenFence;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class NdfcRepliesTest extends StubbedNdfc {
    @Test
    void aFailureInsideA200NamesTheLeafAndStopsOnlyThatVrf() {
        answer(
                ATTACH_VRFS,
                200,
                quoted(
                        "{'my-red--SN1(leaf1)': 'SUCCESS', 'my-red--SN2(leaf2)': 'VLAN in use', 'blue--SN1(leaf1)': 'SUCCESS'}"));

        List<Rejection> rejections = create(placed("my_red", LEAF1), placed("my_red", LEAF2), placed("blue", LEAF1));

        assertThat(rejections).containsExactly(new Rejection("my_red", "leaf2", false, "on SN2(leaf2): VLAN in use"));
        assertThat(bodyOfWrite(1).toString()).isEqualTo(quoted("{'SN1':'blue'}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SUCCESS Peer attach Response : SUCCESS                            |
            VRF is already in detached state                                  |
            SUCCESS Peer attach Response : Entered VLAN is in use already     | leaf1,leaf2
            SUCCESS Attach Response : Failed                                  | leaf1,leaf2
            already in detached state Peer attach Response : Invalid switch   | leaf1,leaf2
            """)
    void bothHalvesOfTheReplyForAPairMustBeGood(String result, String leaves) {
        answer(ATTACH_VRFS, 200, quoted("{'my_red-[SN1/leaf1]-[SN2/leaf2]': '%s'}".formatted(result)));

        assertThat(create(placed("my_red", LEAF1), placed("my_red", LEAF2)))
                .map(Rejection::place)
                .isEqualTo(leaves == null ? List.of() : List.of(leaves.split(",")));
    }

    @Test
    void aMissingListOfAttachmentsIsEmptyOnlyIfTheObjectIsDeployedNowhere() {
        answer("GET " + FABRIC + "vrfs", 200, quoted("[{'vrfName': 'red', 'vrfId': 1}]"));
        answer("GET " + FABRIC + "vrfs/red", 200, quoted("{'vrfStatus': 'NA'}"));
        assertThat(driver.observe(ReadScope.ofVrf("red"))).hasSize(1);

        answer("GET " + FABRIC + "vrfs/red", 200, quoted("{'vrfStatus': 'IN PROGRESS'}"));

        assertThatThrownBy(() -> driver.observe(ReadScope.ofVrf("red"))).hasMessageContaining("red is IN PROGRESS");
    }

    @Test
    void aSwitchWithAnyStatusButOkIsDown() {
        answer(INVENTORY, 200, quoted("[{'logicalName': 'leaf1', 'serialNumber': 'SN1', 'status': 'timeout'}]"));

        assertThat(driver.operStatuses()).singleElement().matches(operStatus -> !operStatus.up());
    }

    @Test
    void aSwitchWhoseConfigurationCannotBeReadGetsNoGateway() {
        Segment web = new Segment("web", "red", new VlanId(101), new L2Vni(1), InterfaceAddress.of("10.0.1.1/24"));
        SegmentPlacement placed = new SegmentPlacement("web", "red", LEAF1, web.vlan(), Filter.NONE, Set.of());
        answer("GET " + LAN + "control/fabrics/f1/config-preview/SN1", 200, quoted("[{'switchId': 'SN1'}]"));

        assertThat(driver.apply(List.of(new Change(placed, null, web)), fence))
                .singleElement()
                .matches(no -> no.passing() && no.reason().contains("running configuration"));
        assertThat(writes()).isEmpty();
    }

    @Test
    void aBatchThatIsRefusedWholeIsSplitToFindTheCulprit() {
        WIRE.stubFor(WireMock.post(anyUrl())
                .withRequestBody(containing("\"v5\""))
                .willReturn(WireMock.badRequest().withBody("no")));

        List<Rejection> rejections =
                create(IntStream.range(0, 16).mapToObj(i -> vrf("v" + i)).toArray(FabricObject[]::new));

        assertThat(rejections).containsExactly(new Rejection("v5", false, "NDFC answered 400: no"));
        assertThat(writes()).hasSize(9);
    }

    @Test
    void aRepeatedCreateIsNoFailure() {
        answer(CREATE_VRFS, 207, quoted("{'failureList': [{'name': 'red', 'message': 'VRF red already exists'}]}"));

        assertThat(create(vrf("red"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"400 | Fabric Re-sync is running, try after some time", "500 | <html>Oops</html>"})
    void aBusyOrUnhealthyControllerIsATransientFault(int status, String body) {
        answer(CREATE_VRFS, status, body);

        assertThat(create(vrf("red"))).singleElement().matches(Rejection::passing);
    }

    @Test
    void aLongErrorIsTruncated() {
        answer(CREATE_VRFS, 400, "The cause.\n" + "\tat some.Frame\0\n".repeat(1500));

        assertThat(create(vrf("red")).get(0).reason())
                .startsWith("NDFC answered 400: The cause. at some.Frame")
                .hasSizeLessThan(510)
                .doesNotContain("\n", "\0");
    }

    @Test
    void anUnknownSwitchOrAReadOnlyFabricGetsNoWrite() {
        assertThat(create(vrf("red"), placed("red", new SwitchName("leaf9")))
                        .get(0)
                        .reason())
                .contains("no switch named leaf9");
        answer("GET " + LAN + "control/fabrics/f1/accessmode", 200, quoted("{'readOnly': true}"));
        assertThatThrownBy(() -> create(vrf("red")))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("read-only");

        assertThat(writes()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Fault.class)
    void aWriteWhoseReplyIsBrokenIsNotRetriedAutomatically(Fault fault) {
        answer(CREATE_VRFS, aResponse().withFault(fault));

        assertThatThrownBy(() -> create(vrf("red"))).isInstanceOf(DeviceUnavailable.class);
        assertThat(writes()).hasSize(1);
    }

    @Test
    void aWriteThatTimesOutIsReportedToTheFence() {
        answer(CREATE_VRFS, okJson("{}").withFixedDelay(2000));
        OpenFence impatient = new OpenFence(Duration.ofMillis(100));

        assertThatThrownBy(() -> driver.apply(List.of(new Change(vrf("red"), null)), impatient))
                .isInstanceOf(DeviceUnavailable.class);
        assertThat(impatient.timeouts()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            200 | ``
            200 | {}
            200 | <html>Sign in</html>
            200 | [{'vrfName': 'red'
            200 | [{'name': 'red'}]
            200 | [{'vrfName': 'red', 'vrfId': 1, 'vrfTemplateConfig': {'vrfVlanId': '5000'}}]
            200 | [{'vrfName': 'red', 'vrfId': 1, 'vrfTemplateConfig': {'vrfVlanId': '5'}}]
            302 | []
            404 | Invalid Fabric
            503 | []
            """)
    void aReadThatFailsOrMakesNoSenseIsUnknownAndNeverEmpty(int status, String body) {
        answer("GET " + FABRIC + "vrfs", status, quoted(body));
        attachedNowhere(Resource.VRF);

        assertThatThrownBy(() -> driver.observe(ReadScope.ofVrf("red"))).isInstanceOf(DeviceUnavailable.class);
    }

    @Test
    void anExpiredTokenIsReplacedOnce() {
        driver.observe(ReadScope.ofVrf("red"));
        WIRE.stubFor(WireMock.get(anyUrl())
                .withHeader("Authorization", equalTo("Bearer first"))
                .willReturn(WireMock.unauthorized()));
        answer("POST /login", 200, quoted("{'token': 'second'}"));

        assertThat(driver.observe(ReadScope.ofVrf("red"))).isEmpty();
        assertThat(requests())
                .filteredOn(request -> request.getUrl().equals("/login"))
                .hasSize(2);
    }

    @Test
    void aFailedLoginRevealsNoSecret() {
        answer("POST /login", 401, "s3cret is wrong");

        assertThatThrownBy(() -> driver.observe(ReadScope.ofVrf("red")))
                .hasMessage("NDFC answered 401 to the login of weft");
    }
}
