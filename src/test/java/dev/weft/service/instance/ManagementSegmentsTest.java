package dev.weft.service.instance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.net.Cidr;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.SimulatedNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests the life of a tenant's management segments, and what the evidence makes of changes to them by hand. */
class ManagementSegmentsTest extends SandboxTest {
    private final AssuranceClient watch = AssuranceClient.of(ANONYMOUS);
    private final String subnet = customer.subnet();

    private Reply instance(StartedOperation server) {
        return portal.get("instances/" + server.resourceId()).expect(200);
    }

    @Test
    void serversOfTwoVpcsShareTheirTenantsSegmentWhichGoesWithTheLast() {
        String elsewhere = customer.subnet();
        JsonNode pools = pools();
        StartedOperation first = customer.server(subnet, "gpu001").succeeds();
        StartedOperation second = customer.server(elsewhere, "gpu017").succeeds();

        String segment = rack("gpu001").managementSegment();
        Cidr range = Cidr.of(instance(first).text("/managementSubnet"));
        assertThat(rack("gpu017").managementSegment()).isEqualTo(segment);
        assertThat(List.of(
                        instance(first).text("/managementAddress"),
                        instance(second).text("/managementAddress")))
                .containsExactly(
                        range.first().plus(2).toString(), range.first().plus(3).toString());
        JsonNode drive = IRONIC.configDrive("gpu017").path("network_data");
        assertThat(drive.at("/networks/1").toString())
                .contains(
                        "255.255.255.192",
                        "\"172.31.0.0\"",
                        "\"" + range.first().plus(1) + "\"");
        assertThat(drive.findValuesAsText("vlan_id"))
                .containsExactly(SQL.sql("SELECT vlan FROM management_segment WHERE segment = ?")
                        .param(segment)
                        .query(String.class)
                        .single());

        customer.delete("instances/" + first.resourceId()).succeeds();
        assertThat(rack("gpu017").managementSegment()).isEqualTo(segment);
        customer.delete("instances/" + second.resourceId()).succeeds();
        assertThat(frontend().state().toString()).doesNotContain(segment);
        assertThat(ADMIN.get("audit?limit=1000&tenant=" + customer.name()).each("/items", "/action"))
                .containsOnlyOnce("management-segment.reserve", "management-segment.release");
        assertThat(withoutPkeys(pools())).isEqualTo(withoutPkeys(pools));
    }

    private static List<JsonNode> withoutPkeys(JsonNode pools) {
        return pools.path("items")
                .valueStream()
                .filter(pool -> !pool.path("name").asText().equals("pkey"))
                .toList();
    }

    @Test
    void aTenantWhoseSegmentIsFullGetsAnother() {
        StartedOperation first = customer.server(subnet, "gpu001").succeeds();
        SQL.sql("""
                INSERT INTO instance (id, tenant, project, name, labels, status, node, holds_node, image, ssh_keys, vpc_id,
                                      nics, management_segment, management_address)
                SELECT gen_random_uuid(), tenant, project, 'filler', labels, 'FAILED', node, false, image, ssh_keys, vpc_id,
                       '[]', management_segment, management_address + n
                FROM instance, generate_series(1, 59) n WHERE id = ?::uuid""").param(first.resourceId()).update();
        try {
            StartedOperation last = customer.server(subnet, "gpu002").succeeds();
            StartedOperation next = customer.server(subnet, "gpu003").succeeds();

            Cidr full = Cidr.of(instance(first).text("/managementSubnet"));
            assertThat(instance(last).text("/managementAddress"))
                    .isEqualTo(full.last().plus(-1).toString());
            assertThat(instance(next).text("/managementSubnet")).isNotEqualTo(full.toString());
            assertThat(rack("gpu002").managementSegment())
                    .isEqualTo(rack("gpu001").managementSegment())
                    .isNotEqualTo(rack("gpu003").managementSegment());
            watch.evidence(customer, "ISOLATED");
        } finally {
            SQL.sql("DELETE FROM instance WHERE tenant = ? AND name = 'filler'")
                    .param(customer.name())
                    .update();
        }
    }

    @Test
    void anEmptyPoolRefusesTheFirstServerByNameAndReservesNothing() {
        for (String pool : List.of("management-subnet", "subnet-vlan")) {
            withPoolOf(0, pool, () -> {
                JsonNode before = pools();
                customer.through(ADMIN)
                        .askForServer(subnet, "gpu001")
                        .refused(409, "POOL_EXHAUSTED", pool, "another server");
                assertThat(pools()).isEqualTo(before);
            });
        }
    }

    @Test
    void aServerThatIsCancelledBeforeItsPortMovesLeavesNoSegment() {
        IRONIC.setFault(Fault.DOWN, null);
        StartedOperation server = customer.server(subnet, "gpu001").reaches("BLOCKED");
        assertThat(count("management_segment WHERE tenant = ?", customer.name()))
                .isOne();

        IRONIC.setFault(Fault.NONE, null);
        server.cancel().reaches("CANCELLED");

        assertThat(count("management_segment WHERE tenant = ?", customer.name()))
                .isZero();
    }

    @Test
    void aDryRunListsTheSegmentAndReservesNone() {
        Reply plan = portal.post(
                        "instances?dryRun=true", customer.body("'image': 'ubuntu-24.04', 'subnetId': '" + subnet + "'"))
                .expect(200);

        assertThat(plan.body()).contains("Create segment wm-", "reaches only [172.31.0.0/24]");
        assertThat(count("management_segment WHERE tenant = ?", customer.name()))
                .isZero();
    }

    @Test
    void anotherTenantsServerInTheSegmentIsABreachThatNamesBoth() {
        TestTenant neighbour = TestTenant.of(ANONYMOUS);
        customer.server(subnet, "gpu017").succeeds();
        neighbour.server(neighbour.subnet(), "gpu008").succeeds();
        String segment = rack("gpu017").managementSegment();

        NDFC.plugByHand(segment, "leaf1", List.of("Ethernet1/8"));
        try {
            JsonNode stray = watch.evidence(customer, "VIOLATED").list("/violations").stream()
                    .filter(violation -> violation.path("kind").asText().equals("STRAY_PORT"))
                    .findFirst()
                    .orElseThrow();
            assertThat(stray.path("detail").asText()).contains("leaf1:Ethernet1/8", "gpu008", segment);
            assertThat(AssuranceClient.tenantsOf(stray)).containsExactly(customer.name(), neighbour.name());
        } finally {
            NDFC.plugByHand(segment, "leaf1", List.of());
        }
    }

    @Test
    void aRunningServerOnTheProvisioningNetworkIsABreach() {
        customer.server(subnet, "gpu008").succeeds();

        NDFC.plugByHand(SimulatedNode.PROVISIONING, "leaf1", List.of("Ethernet1/8"));

        assertThat(watch.violation(customer, "STRAY_NETWORK").path("detail").asText())
                .contains(SimulatedNode.PROVISIONING);
        assertThat(watch.evidence(customer, "VIOLATED").body()).doesNotContain("is not on the provisioning network");
    }

    @Test
    void aSegmentThatTheDatabaseHasForgottenIsAnOrphanWhoseIdsAreHeldBack() {
        customer.server(subnet, "gpu001").succeeds();
        String segment = rack("gpu001").managementSegment();
        String rename = "UPDATE management_segment SET segment = ? WHERE segment = ?";
        assertThat(ADMIN.post("census", "").body()).doesNotContain(segment);

        SQL.sql(rename).params("forgotten", segment).update();
        try {
            assertThat(ADMIN.post("census", "").json().findParents("heldBy"))
                    .filteredOn(stray -> stray.path("heldBy").asText().equals(segment))
                    .map(stray -> stray.path("what").asText().replaceFirst(" [0-9./]+$", ""))
                    .containsExactlyInAnyOrder("VLAN", "VNI", "management subnet");
        } finally {
            SQL.sql(rename).params(segment, "forgotten").update();
            ADMIN.post("census", "");
        }
    }
}
