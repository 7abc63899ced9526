package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.sandbox.Devices;
import dev.weft.sandbox.dms.DmsSimulator;
import dev.weft.sandbox.ironic.IronicSimulator;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.OnSite;
import dev.weft.testing.Reply;
import dev.weft.testing.SharedSite;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Runs the flows on a site with an NDFC frontend, and with NVUE switches for the GPUs' rails and for storage. */
@OnSite(SharedSite.NDFC_WITH_ETHERNET_BACKEND)
class EthernetBackendLab extends VendorFlows {

    private Devices.Ethernet ethernet() {
        return sandbox.devices().ethernet();
    }

    private JsonNode on(String system, String leaf) {
        return api.get("/sandbox/devices/" + system).json().at("/state/switches/" + leaf);
    }

    private JsonNode bothFabrics() {
        return DeviceJson.array()
                .add(ethernet().backend().report().state())
                .add(ethernet().storage().report().state());
    }

    @Test
    void railsAndStorageJoinTheirVpcsOwnVrfsAndLeaveNothingBehind() {
        JsonNode before = bothFabrics();
        TestTenant a = TestTenant.of(api);
        TestTenant b = TestTenant.of(api);
        String subnet = a.subnet();
        // One server's ports are left down with every setting in place, as after a crash.
        ethernet().dms().failNextPortUp();
        List<StartedOperation> servers =
                List.of(a.server(subnet, "gpu001"), a.server(subnet, "gpu002"), b.server(b.subnet(), "gpu003"));
        servers.forEach(StartedOperation::succeeds);

        Reply first = a.admin().get("instances/" + servers.get(0).resourceId());
        JsonNode rail = on("backend", "rail1").path("interface");
        assertThat(rail.at("/swp1/vrf").asText())
                .startsWith("wb-")
                .isEqualTo(rail.at("/swp2/vrf").asText())
                .isNotEqualTo(rail.at("/swp3/vrf").asText());
        assertThat(first.list("/railAddresses")).hasSize(8);
        assertThat(rail.at("/swp1/ipv4/address")
                        .has(InterfaceAddress.of(first.text("/railAddresses/0"))
                                .network()
                                .toString()))
                .isTrue();
        JsonNode store = on("storage", "store1");
        JsonNode bgp =
                store.path("vrf").path(store.at("/interface/swp1/vrf").asText()).at("/router/bgp");
        assertThat(bgp.path("route-import").toString() + bgp.path("route-export"))
                .isEqualTo("{'from-evpn':{'route-target':{'65000:1':{}}}}{'to-evpn':{'route-target':{'65000:2':{}}}}"
                        .replace('\'', '"'));
        assertThat(store.at("/acl/weft-swp1").findValuesAsText("dest-ip"))
                .containsExactly("172.30.0.0/24", "0.0.0.0/0");
        assertThat(first.text("/nicProfile")).isEqualTo("spectrum-x-evpn-2");
        assertThat(ethernet().dms().valuesOf(servers.get(0).resourceId()))
                .hasSize(8 * 27)
                .containsEntry("/interfaces/interface[name=rail7]/nvidia/qos/config/trust-mode", "QOS_TRUST_MODE_DSCP");
        assertThat(servers)
                .allSatisfy(server -> assertThat(ethernet().dms().portsOf(server.resourceId()))
                        .hasSize(8)
                        .containsOnly(new DmsSimulator.Port(true, "33")));
        assertThat(sandbox.devices()
                        .metal()
                        .configDrive("gpu001")
                        .path("user_data")
                        .asText())
                .contains(
                        "doca-dms",
                        "-bind_address " + first.text("/managementAddress") + ":9339",
                        first.text("/storageAddresses/1"))
                .containsOnlyOnce("BEGIN PRIVATE KEY");
        assertThat(servers.get(0).steps())
                .containsSubsequence(
                        "Add rail ports to backend VRF",
                        "Add ports to storage VRF",
                        "Power node on",
                        "Configure SuperNICs",
                        "Mark instance ready");

        servers.stream()
                .map(server -> a.delete("instances/" + server.resourceId()))
                .toList()
                .forEach(StartedOperation::succeeds);
        assertThat(bothFabrics()).isEqualTo(before);
    }

    @Test
    void aTenantsFlowOnlyChecksRoceAndAnAdminSetsIt() {
        TestTenant customer = TestTenant.of(api);
        Api admin = api.as("platform-admin");
        ethernet().backend().tamper("turn-roce-off");

        StartedOperation server = customer.server(customer.subnet(), "gpu004").reaches("BLOCKED");

        assertThat(server.error()).contains("switch rail1 is not set up for RoCE");
        assertThat(admin.get("backend/switches").each("/items", "/lossless"))
                .hasSize(8)
                .containsOnlyOnce("false");
        assertThat(on("backend", "rail1").at("/interface/swp4").has("vrf")).isFalse();
        await().until(() -> admin.put("backend/switches/rail1/roce", "")
                .text("/adaptiveRouting")
                .equals("true"));
        customer.delete("instances/" + server.retry().succeeds().resourceId()).succeeds();
    }

    @Test
    void aSuperNicThatDoesNotShowItsProfileIsNeverReady() {
        JsonNode before = bothFabrics();
        TestTenant customer = TestTenant.of(api);
        ethernet().dms().ignore("inter-packet-gap");

        StartedOperation server = customer.server(customer.subnet(), "gpu005").reaches("FAILED");

        ethernet().dms().ignore("none");
        assertThat(server.error())
                .contains("rail0 accepted /ethernet/nvidia/config/inter-packet-gap and does not show it");
        assertThat(bothFabrics()).isEqualTo(before);
        rack("gpu005").assertIsolatedAndBlank();
    }

    @Test
    void aServerThatLacksARailAddressIsNeverReady() {
        TestTenant customer = TestTenant.of(api);
        IronicSimulator metal = sandbox.devices().metal();
        metal.setHealth("gpu006", IronicSimulator.Health.SILENT);
        StartedOperation server = customer.server(customer.subnet(), "gpu006");
        await().until(() -> metal.runsTenantSystem("gpu006"));
        JsonNode meta = metal.configDrive("gpu006").at("/meta_data/meta");

        api.bearing(meta.path("weft_token").asText())
                .post(URI.create(meta.path("weft_check_in_url").asText()).getPath(), "[]")
                .expect(204);

        assertThat(server.reaches("FAILED").error()).contains("did not have the address 172.28.");
        metal.tamper("mend-nodes");
    }

    @Test
    void whatIsChangedByHandOnTheRailsOrTheStorageIsRepaired() {
        AssuranceClient watch = AssuranceClient.of(api);
        TestTenant customer = TestTenant.of(api);
        StartedOperation server = customer.server(customer.subnet(), "gpu008").succeeds();
        JsonNode before = bothFabrics();

        for (String system : List.of("backend", "storage")) {
            for (String kind : List.of("stray-port", "route-leak")) {
                api.post("/sandbox/devices/" + system + "/tamper", "{'kind': '%s'}", kind)
                        .expect(200);
                assertThat(watch.violation(customer, kind.replace('-', '_').toUpperCase(Locale.ROOT))
                                .path("system")
                                .asText())
                        .isEqualTo(system);
                watch.repairs(customer);
            }
        }
        ethernet().storage().tamper("drop-acl");
        assertThat(watch.repairs(customer).at("/findings/0/object").asText()).startsWith("port store");

        assertThat(bothFabrics()).isEqualTo(before);
        customer.delete("instances/" + server.resourceId()).succeeds();
    }
}
