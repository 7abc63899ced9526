package dev.weft.service.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Sandbox;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.sim.FabricSimulator;
import dev.weft.sandbox.sim.HandMade;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Sandboxes;
import dev.weft.testing.TestTenant;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadOnlyLab {
    @Test
    void nothingIsWrittenNotEvenARepair(@TempDir Path directory) throws IOException {
        try (Sandbox sandbox = Sandboxes.start(
                directory, Duration.ZERO, new DemoRacks(8, Vendor.NVUE, true), "weft.sync.read-only=true")) {
            Api admin = Api.anonymous(sandbox.url()).as("platform-admin");
            TestTenant customer = TestTenant.of(admin);
            FabricSimulator fabric = sandbox.devices().frontend();
            fabric.preload(new HandMade("old", 30, List.of("border2a", "border2b"), 2001, List.of("10.9.0.1/24"), 0));
            assertThat(admin.get("unmanaged").each("/networks", "/vrf"))
                    .containsExactly("hand-made-19", "hand-made-20", "old");

            admin.post(
                            "adoptions",
                            "{'tenant': '%s', 'project': '%s', 'networks': [{'vrf': 'old', 'name': 'old'}]}",
                            customer.name(),
                            TestTenant.PROJECT)
                    .expect(201);
            fabric.tamper("route-leak", "old");
            sandbox.devices().ethernet().backend().tamper("turn-roce-off");

            assertThat(AssuranceClient.of(admin)
                            .sweepFindsOne()
                            .path("handling")
                            .asText())
                    .isEqualTo("REPORTED");
            customer.askForVpc(TestTenant.WEB).refused(409, "WRONG_STATE", "read-only");
            assertThat(admin.put("backend/switches/rail1/roce", "").body()).contains("read-only");
            assertThat(fabric.report().writes()
                            + sandbox.devices().ethernet().backend().report().writes())
                    .isZero();
        }
    }
}
