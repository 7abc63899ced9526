package dev.weft.driver.nvue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.sandbox.Sandbox;
import dev.weft.testing.Api;
import dev.weft.testing.OnSite;
import dev.weft.testing.SharedSite;
import dev.weft.testing.SimulatedNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnSite(SharedSite.NVUE)
class DeadLeafLab {

    @Test
    void aReleasedBondLeavesItsSubnetOnTheLeafThatStillAnswers(Sandbox sandbox) {
        TestTenant customer = TestTenant.of(Api.anonymous(sandbox.url()));
        String subnet = customer.subnet();
        SimulatedNode rack = new SimulatedNode(sandbox.devices(), "gpu041");
        StartedOperation server = customer.server(subnet, rack.name());
        List.of(server, customer.server(subnet, "gpu042")).forEach(StartedOperation::succeeds);
        sandbox.devices().frontend().setBroken("leaf3", "", true);
        StartedOperation release;
        try {
            release = customer.delete("instances/" + server.resourceId());

            await().until(() -> rack.ports().get(1).forwarding().isEmpty()
                    && rack.pkeys().isEmpty()
                    && !sandbox.devices().metal().runsTenantSystem(rack.name()));

            assertThat(rack.ports().get(0).forwarding()).isNotEmpty();
            assertThat(new SimulatedNode(sandbox.devices(), "gpu042")
                            .ports()
                            .get(1)
                            .forwarding())
                    .hasSize(2);
            assertThat(customer.portal().get("subnets/" + subnet + "/addresses").list("/items"))
                    .hasSize(2);
        } finally {
            sandbox.devices().frontend().setBroken("leaf3", "", false);
        }
        release.succeeds();
        rack.assertIsolatedAndBlank();
    }
}
