package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Devices;
import dev.weft.sandbox.Firewall;
import dev.weft.sandbox.Sandbox;
import dev.weft.sandbox.Vendor;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Sandboxes;
import dev.weft.testing.SimulatedNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import dev.weft.testing.VpcPerimeterClient;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the main use case on every combination of fabric and firewall: a new VPC with its approval, a pre-created VPC,
 * and a server in each.
 */
class MainJobLab {

    static Stream<DemoRacks> sites() {
        return Stream.of(Vendor.values())
                .flatMap(vendor ->
                        Stream.of(Firewall.values()).map(firewall -> new DemoRacks(8, vendor, false, firewall)));
    }

    @ParameterizedTest
    @MethodSource("sites")
    void twoTenantsGetNetworksAndServersAndGiveThemBack(DemoRacks racks, @TempDir Path directory) throws IOException {
        try (Sandbox sandbox = Sandboxes.start(directory, Duration.ofMillis(50), racks)) {
            Api api = Api.anonymous(sandbox.url());
            Devices devices = sandbox.devices();
            TestTenant a = TestTenant.of(api);
            TestTenant b = TestTenant.of(api);
            SimulatedNode bonded = new SimulatedNode(devices, "gpu001");
            SimulatedNode onePort = new SimulatedNode(devices, "gpu008");
            JsonNode pools = api.as("operator").get("pools").json();
            String emptyFirewall = firewall(devices);

            StartedOperation built = a.readyVpc(TestTenant.WEB);
            assertThat(firewall(devices)).isEqualTo(emptyFirewall);
            assertThat(new VpcPerimeterClient(built.approve()).statuses()).containsExactly("IN_FORCE");
            assertThat(firewall(devices).contains("10.0.1.0")).isEqualTo(racks.firewall() == Firewall.F5);
            StartedOperation precreated = b.allocate("pool-01").succeeds();
            List<StartedOperation> servers = List.of(
                    a.server(built.subnetId(0), bonded.name()), b.server(precreated.subnetId(0), onePort.name()));
            servers.forEach(StartedOperation::succeeds);

            assertThat(bonded.networks())
                    .hasSize(2)
                    .contains(bonded.managementSegment())
                    .doesNotContain(onePort.managementSegment())
                    .anyMatch(name -> name.startsWith("wn-"));
            assertThat(onePort.networks()).containsExactlyInAnyOrder("hand-made-01-net1", onePort.managementSegment());
            assertThat(bonded.pkeys()).containsExactlyInAnyOrder(a.pkey(), SimulatedNode.STORAGE_PKEY);
            assertThat(onePort.pkeys()).containsExactlyInAnyOrder(b.pkey(), SimulatedNode.STORAGE_PKEY);
            List.of(a, b).forEach(tenant -> AssuranceClient.of(api).evidence(tenant, "ISOLATED"));

            servers.stream()
                    .map(server -> a.delete("instances/" + server.resourceId()))
                    .toList()
                    .forEach(StartedOperation::succeeds);
            String vrf = built.vrf();
            StartedOperation deletion = a.delete(built.vpcPath());
            (racks.firewall() == Firewall.MANUAL ? deletion.approve() : deletion).succeeds();
            b.delete(precreated.vpcPath()).succeeds();

            List.of(bonded, onePort).forEach(SimulatedNode::assertIsolatedAndBlank);
            assertThat(devices.frontend().report().state().toString()).doesNotContain(vrf, "10.0.1.");
            assertThat(firewall(devices)).isEqualTo(emptyFirewall);
            assertThat(api.as("operator").get("pools").json()).isEqualTo(pools);
        }
    }

    private static String firewall(Devices devices) {
        return devices.firewall() == null
                ? ""
                : devices.firewall().report().state().toString();
    }
}
