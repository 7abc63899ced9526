package dev.weft.service.instance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.ironic.IronicSimulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.NodeStateRecorder;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.SimulatedNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerFaultsLab extends SandboxTest {
    private final String subnet = customer.subnet();
    private final SimulatedNode rack = rack("gpu011");

    private String status() {
        return ADMIN.get("nodes/" + rack.name()).text("/status");
    }

    private StartedOperation release(StartedOperation server) {
        return customer.delete("instances/" + server.resourceId());
    }

    @Test
    void anUnexpectedNetworkIsReportedAndBlocksOnlyItsPort() {
        StartedOperation first = customer.server(subnet, "gpu016").succeeds();
        StartedOperation other = customer.server(subnet, rack.name()).succeeds();
        String stray = handMadeNetwork() + "-net1";
        NDFC.plugByHand(stray, "leaf1", List.of("Ethernet1/16"));

        StartedOperation held = release(first);
        release(other).succeeds();

        assertThat(held.reaches("BLOCKED").error()).contains("leaf1:Ethernet1/16", "stray network " + stray);
        assertThat(rack("gpu016").networks()).containsExactly(stray);
        TestTenant next = TestTenant.of(ANONYMOUS);
        next.askForServer(next.subnet(), "gpu016").refused(409, "IN_USE");
        NDFC.plugByHand(stray, "leaf1", List.of());
        held.retry().succeeds();
        rack("gpu016").assertIsolatedAndBlank();
    }

    @Test
    void unmanagedConfigurationSurvivesAServersLifeCycle() {
        String guid = rack.guids().get(0);
        UFM.addByHand("0x6000", guid, "limited", false);
        JsonNode partitions = UFM.report().state();
        JsonNode before = frontend().state();

        release(customer.server(subnet, rack.name()).succeeds()).succeeds();

        assertThat(UFM.report().state()).isEqualTo(partitions);
        assertThat(frontend().state().path("vrfs")).isEqualTo(before.path("vrfs"));
        assertThat(frontend().state().path("networks")).isEqualTo(before.path("networks"));
        UFM.removeByHand("0x6000", guid);
    }

    @Test
    void unknownGuidsAreRemovedFromATenantsPartitionAndAServerLeavesOthersBeforeItJoins() {
        String elsewhere = TestTenant.of(ANONYMOUS).pkey();
        UFM.addByHand(elsewhere, rack.guids().get(0), "full", true);
        UFM.addByHand(customer.pkey(), "00000000000000aa", "full", true);

        try (NodeStateRecorder recorder = new NodeStateRecorder(rack)) {
            customer.server(subnet, rack.name()).succeeds();
            assertThat(recorder.moments())
                    .noneMatch(moment -> moment.pkeys().containsAll(List.of(elsewhere, customer.pkey())));
        }

        assertThat(UFM.report().state().at("/pkeys/" + customer.pkey()).findValuesAsText("guid"))
                .isEqualTo(rack.guids());
    }

    @Test
    void halfARemovalLeavesTheNodeQuarantined() {
        StartedOperation server = customer.server(subnet, rack.name()).succeeds();
        UFM.dieInNextRemoval();

        StartedOperation release = release(server).reaches("BLOCKED");

        assertThat(rack.pkeys()).contains(customer.pkey());
        assertThat(status()).isEqualTo("QUARANTINED");
        UFM.setFault(Fault.NONE, null);
        release.retry().succeeds();
        rack.assertIsolatedAndBlank();
    }

    @ParameterizedTest
    @CsvSource({
        "open-default-partition, close-default-partition, DEFAULT_PARTITION_FULL",
        "unset-management-keys, set-management-keys, M_KEY_UNSET"
    })
    void noServerIsHandedOverWhileThePreflightFails(String harm, String cure, String finding) {
        UFM.tamper(harm);
        StartedOperation server;
        try {
            server = customer.server(subnet, rack.name()).reaches("BLOCKED");
            assertThat(server.error()).contains(finding);
            assertThat(OPERATOR.get("infiniband/preflight").each("/findings", "/code"))
                    .contains(finding);
            assertThat(IRONIC.runsTenantSystem(rack.name())).isFalse();
            assertThat(rack.pkeys()).isEmpty();
        } finally {
            UFM.tamper(cure);
        }

        server.retry().succeeds();
        assertThat(OPERATOR.get("infiniband/preflight").text("/safe")).isEqualTo("true");
    }

    @Test
    void aProtectedNodeHoldsUpOnlyItsOwnRelease() {
        StartedOperation server = customer.server(subnet, rack.name()).succeeds();
        IRONIC.setByHand(rack.name(), "protected", true);

        StartedOperation release = release(server).succeeds().cleanup().reaches("BLOCKED");

        assertThat(release.error()).contains(rack.name(), "is protected");
        IRONIC.setByHand(rack.name(), "protected", false);
        release.finishes();
        rack.assertIsolatedAndBlank();
    }

    @Test
    void aRescuedNodeIsWipedOnceIronicHasRoomForAnotherCleaning() {
        StartedOperation server = customer.server(subnet, rack.name()).succeeds();
        IRONIC.setByHand(rack.name(), "provision_state", "rescue");
        AtomicInteger tries = new AtomicInteger();
        IRONIC.limitCleaning(0);
        // Ironic gets room for a cleaning only after more attempts than a transient fault is allowed.
        IRONIC.watch(call -> {
            if (call.body().contains("deleted") && tries.incrementAndGet() > 5) {
                IRONIC.limitCleaning(Integer.MAX_VALUE);
            }
        });
        try {
            release(server).succeeds();
        } finally {
            IRONIC.limitCleaning(Integer.MAX_VALUE);
        }

        rack.assertIsolatedAndBlank();
    }

    @Test
    void aNodeWhoseCleaningIsOffIsNeitherHandedOutNorFreed() {
        IRONIC.setByHand(rack.name(), "automated_clean", false);
        assertThat(customer.server(subnet, rack.name()).reaches("FAILED").error())
                .contains("cleaning is turned off");
        IRONIC.setByHand(rack.name(), "automated_clean", null);
        StartedOperation server = customer.server(subnet, rack.name()).succeeds();
        IRONIC.setByHand(rack.name(), "automated_clean", false);
        StartedOperation release = release(server).succeeds().cleanup().reaches("BLOCKED");

        assertThat(release.error()).contains("cleaning is turned off");
        assertThat(status()).isEqualTo("QUARANTINED");
        IRONIC.setByHand(rack.name(), "automated_clean", true);
        release.finishes();
        rack.assertIsolatedAndBlank();
    }

    @Test
    void aFailedWipeKeepsTheNodeQuarantinedButNotTheTenantsSubnet() {
        StartedOperation server = customer.server(subnet, rack.name()).succeeds();
        IRONIC.setHealth(rack.name(), IronicSimulator.Health.FAILS_WIPE);

        StartedOperation release = release(server).succeeds().cleanup().reaches("BLOCKED");

        assertThat(release.error()).contains("clean failed, in maintenance");
        assertThat(status()).isEqualTo("QUARANTINED");
        customer.delete("subnets/" + subnet).succeeds();
        IRONIC.tamper("mend-nodes");
        IRONIC.setByHand(rack.name(), "maintenance", false);
        release.finishes();
        rack.assertIsolatedAndBlank();
    }

    @Test
    void aProvisioningNetworkThatRelaysElsewhereIsNamed() {
        NDFC.relayDhcp(SimulatedNode.PROVISIONING, "");
        StartedOperation server = customer.server(subnet, rack.name()).reaches("BLOCKED");
        NDFC.relayDhcp(SimulatedNode.PROVISIONING, "172.31.0.20");

        assertThat(server.error()).contains("DHCP relay to [172.31.0.20]", "no DHCP relay");
        server.retry().succeeds();
    }

    @Test
    void aLostReplyFromEachDeviceChangesNothing() {
        Stream.of(NDFC, UFM, IRONIC).forEach(device -> device.setFault(Fault.LOSE_REPLY, 2));

        customer.server(subnet, rack.name()).succeeds();

        assertThat(rack.networks()).containsExactlyInAnyOrder(segmentOf(subnet), rack.managementSegment());
        assertThat(rack.pkeys()).containsExactlyInAnyOrder(customer.pkey(), SimulatedNode.STORAGE_PKEY);
    }

    @Test
    void aMiscabledNodeIsRefusedAndTheFabricLinkIsLeftAlone() {

        String sheet = "name,frontend_ports,frontend_macs\ngpu012,leaf1:Ethernet1/50,02:00:00:00:0c:00\n";
        ADMIN.upload("nodes/imports", sheet).expect(200);
        JsonNode interfaces = frontend().state().path("interfaces");
        try {
            assertThat(customer.server(subnet, "gpu012").reaches("FAILED").error())
                    .contains("leaf1:Ethernet1/50 is in other use");
            assertThat(frontend().state().path("interfaces")).isEqualTo(interfaces);
        } finally {
            ADMIN.upload("nodes/imports", SANDBOX.devices().racks().csv()).expect(200);
        }
    }
}
