package dev.weft.upgrade;

import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Devices;
import dev.weft.sandbox.Firewall;
import dev.weft.sandbox.Sandbox;
import dev.weft.sandbox.Vendor;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Peers;
import dev.weft.testing.Sandboxes;
import dev.weft.testing.SimulatedNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.VpcPerimeterClient;
import dev.weft.testing.WeftProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fills a released jar's sandbox, kills it in the middle of a request, and opens its database and devices with the
 * current code.
 */
@Tag("jar")
class UpgradeLab {
    private static final String RELEASE = "7dc4ba1";

    static Stream<DemoRacks> sites() {
        return Stream.of(
                new DemoRacks(8, Vendor.NDFC, false, Firewall.MANUAL),
                new DemoRacks(8, Vendor.NVUE, true, Firewall.F5),
                new DemoRacks(8, Vendor.APSTRA, false, Firewall.MANUAL));
    }

    @ParameterizedTest
    @MethodSource("sites")
    void whatTheReleaseStoredOpensAndCanBeFinishedAndDeleted(DemoRacks racks, @TempDir Path directory)
            throws IOException {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
        String port = WeftProcess.freePort();
        StoredSite site = storeWithTheRelease(racks, directory, port);

        try (Sandbox sandbox =
                Sandboxes.start(Integer.parseInt(port), directory.resolve(".weft"), Duration.ZERO, racks)) {
            Api admin = Api.anonymous(sandbox.url()).as("platform-admin");
            site.replies.forEach((path, reply) ->
                    assertHolds(path, admin.get(path).expect(200).json(), reply));
            finishWhatWasOpen(site, sandbox.devices());
            bringTheDevicesUpToDate(site, AssuranceClient.of(admin));
            deleteEverything(site, sandbox.devices());
            assertThat(admin.get("pools").json()).isEqualTo(site.emptyPools);
            assertThat(admin.get("operations?limit=1000").each("/items", "/state"))
                    .containsOnly("SUCCEEDED");
            assertThat(admin.post("census", "").expect(200).json().findValues("strays"))
                    .isNotEmpty()
                    .allMatch(JsonNode::isEmpty);
        }
    }

    private static StoredSite storeWithTheRelease(DemoRacks racks, Path directory, String port) {
        String options = "sandbox --port %s --nodes %d --fabric %s --backend %s --firewall %s"
                .formatted(
                        port,
                        racks.size(),
                        racks.vendor(),
                        racks.ethernet() ? "ethernet" : "infiniband",
                        racks.firewall());
        try (WeftProcess release = WeftProcess.ofRelease(
                RELEASE,
                directory,
                Sandboxes.QUICK,
                options.toLowerCase(Locale.ROOT).split(" "))) {
            StoredSite site = new StoredSite(release.up(port), racks);
            release.kill();
            return site;
        }
    }

    /** A reply may have gained fields since the release, and must have kept the rest. */
    private static void assertHolds(String path, JsonNode now, JsonNode released) {
        if (released.isObject()) {
            released.forEachEntry((field, value) -> assertHolds(path + "/" + field, now.path(field), value));
        } else if (released.isArray()) {
            assertThat(now.size()).as(path).isEqualTo(released.size());
            for (int i = 0; i < released.size(); i++) {
                assertHolds(path + "/" + i, now.path(i), released.get(i));
            }
        } else {
            assertThat(now).as(path).isEqualTo(released);
        }
    }

    private static void finishWhatWasOpen(StoredSite site, Devices devices) {
        assertThat(site.inMidFlow.approve().vpc().text("/status")).isEqualTo("READY");
        assertThat(devices.frontend().report().state().toString()).contains("10.55.0.1");

        site.blocked.reaches("BLOCKED").retry().succeeds();
        assertThat(new SimulatedNode(devices, "gpu006").machine().path("disk").asText())
                .isEqualTo(site.blocked.resourceId());

        site.awaitingApproval.approve();
        assertThat(new VpcPerimeterClient(site.vpc).statuses()).hasSize(5).containsOnly("IN_FORCE");
        if (devices.firewall() != null) {
            assertThat(devices.firewall().report().state().toString()).contains("2525", "10.0.1.99");
        }
    }

    /**
     * Where a driver now writes something in another form, one sweep must repair it without leaving any task for a
     * person. The running servers' GPUs leave the default NVLink partition only when an operator approves.
     */
    private static void bringTheDevicesUpToDate(StoredSite site, AssuranceClient watch) {
        Map<Boolean, List<JsonNode>> endsJobs = watch.sweep().stream()
                .collect(partitioningBy(drift -> drift.findValuesAsText("kind").contains("UNPARTITIONED_GPU")));
        endsJobs.get(false).forEach(drift -> watch.flowOf(drift).succeeds());
        assertThat(endsJobs.get(true))
                .hasSize(6)
                .allMatch(drift -> drift.path("handling").asText().equals("AFTER_APPROVAL"));
        watch.violation(site.globex, "UNPARTITIONED_GPU");
        for (JsonNode drift : endsJobs.get(true)) {
            watch.flowOf(drift).awaitsApproval();
            watch.decide(drift, true).expect(200);
            watch.flowOf(drift).succeeds();
        }
        assertThat(watch.sweep()).isEmpty();
        watch.evidence(site.acme, "ISOLATED");
        watch.evidence(site.globex, "ISOLATED");
    }

    private static void deleteEverything(StoredSite site, Devices devices) {
        List<StartedOperation> built = List.of(site.vpc, site.clusterVpc, site.inMidFlow);
        String[] vrfs = built.stream().map(StartedOperation::vrf).toArray(String[]::new);
        List.of(
                        site.acme.delete(Peers.pathOf(site.peering)),
                        site.acme.delete("instances/" + site.bondedServer.resourceId()),
                        site.acme.delete("instances/" + site.blocked.resourceId()),
                        site.globex.delete("instances/" + site.onePortServer.resourceId()),
                        site.globex.delete("clusters/" + site.cluster.resourceId()))
                .forEach(StartedOperation::succeeds);
        site.globex.delete(site.precreatedVpc.vpcPath()).succeeds();
        built.stream()
                .map(vpc -> site.acme.delete(vpc.vpcPath()))
                .toList()
                .forEach(devices.firewall() == null ? StartedOperation::approve : StartedOperation::succeeds);

        devices.racks().nodes().forEach(node -> new SimulatedNode(devices, node.name()).assertIsolatedAndBlank());
        assertThat(devices.frontend().report().state().toString())
                .doesNotContain(vrfs)
                .doesNotContain("10.0.", "10.55.");
        if (devices.firewall() != null) {
            assertThat(devices.firewall().report().state().toString()).doesNotContain("10.0.", "10.55.");
        }
    }
}
