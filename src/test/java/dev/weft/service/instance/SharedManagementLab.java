package dev.weft.service.instance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Sandbox;
import dev.weft.sandbox.Vendor;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Sandboxes;
import dev.weft.testing.SimulatedNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests a site whose file has no range for the tenants' management subnets. */
class SharedManagementLab {
    @Test
    void theSharedNetworkServesOneTenantAtATime(@TempDir Path directory) throws IOException {
        try (Sandbox sandbox = Sandboxes.start(
                directory,
                Duration.ZERO,
                new DemoRacks(8, Vendor.NVUE, false),
                "weft.site.server-networks.management.tenant-subnets=")) {
            Api api = Api.anonymous(sandbox.url());
            TestTenant a = TestTenant.of(api);
            TestTenant b = TestTenant.of(api);
            String theirs = b.subnet();

            StartedOperation server = a.server(a.subnet(), "gpu001").succeeds();
            assertThat(new SimulatedNode(sandbox.devices(), "gpu001").networks())
                    .contains(SimulatedNode.SHARED_MANAGEMENT);
            assertThat(sandbox.devices().metal().configDrive("gpu001").toString())
                    .contains("3952", "172.31.96.1", "172.31.64.1");
            AssuranceClient.of(api).evidence(a, "ISOLATED");
            b.through(api.as("platform-admin"))
                    .askForServer(theirs, "gpu002")
                    .refused(409, "NOT_CONFIGURED", "tenant-subnets");

            a.delete("instances/" + server.resourceId()).succeeds();
            b.server(theirs, "gpu002").succeeds();
        }
    }
}
