package dev.weft.driver.nmx;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.domain.nvlink.GpuChange;
import dev.weft.domain.nvlink.GpuPartition;
import dev.weft.domain.nvlink.GpuUid;
import dev.weft.domain.nvlink.ObservedDomain;
import dev.weft.driver.nmx.NmxProto.GetGpuInfoListResponse;
import dev.weft.driver.nmx.NmxProto.GetPartitionInfoListResponse;
import dev.weft.driver.nmx.NmxProto.UpdatePartitionRequest;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.TrayPosition;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.nmx.NmxSimulator;
import dev.weft.sandbox.nmx.Rack;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.OpenFence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the driver against the simulator, over mutual TLS. */
class NmxDriverTest {
    private static final String DOMAIN = "nvl1";

    @TempDir
    Path directory;

    private final OpenFence fence = new OpenFence(Duration.ofSeconds(2));
    private Path pem;
    private NmxSimulator simulator;
    private NmxDriver driver;
    private Rack rack;

    @BeforeEach
    void start() throws IOException {
        pem = certificate("site.pem");
        simulator = new NmxSimulator(
                0, directory.resolve("nvlink.jsonl"), new DemoRacks(3, Vendor.NDFC, false).gpus(), pem);
        rack = simulator.rack(DOMAIN);
        driver = driver(new Tls(pem, pem, pem), DOMAIN + NmxSimulator.SUFFIX);
    }

    @AfterEach
    void stop() throws IOException {
        driver.close();
        simulator.close();
    }

    private Path certificate(String file) throws IOException {
        HeldCertificate held = new HeldCertificate.Builder()
                .addSubjectAlternativeName("*" + NmxSimulator.SUFFIX)
                .build();
        return Files.writeString(directory.resolve(file), held.certificatePem() + held.privateKeyPkcs8Pem());
    }

    private NmxDriver driver(Tls tls, String serverName) {
        return new NmxDriver(new NmxSettings(
                List.of(new NmxSettings.Controller(DOMAIN, "127.0.0.1", simulator.port(), serverName)),
                tls,
                56,
                Duration.ofSeconds(20)));
    }

    private Set<GpuUid> gpusOf(String node) {
        return rack.uidsOf(node).stream().map(GpuUid::new).collect(toSet());
    }

    private GpuPartition partition(String name) {
        return driver.observe(DOMAIN).partitions().stream()
                .filter(partition -> partition.name().equals(name))
                .findFirst()
                .orElse(new GpuPartition(0, name, Set.of(), false, 0));
    }

    private Optional<Rejection> apply(GpuChange.Action action, String partition, String node) {
        return driver.apply(DOMAIN, new GpuChange(action, partition(partition), node, gpusOf(node), true), fence);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTrayLeavesTheDefaultPartitionOfEitherType(boolean byLocation) {
        rack.factoryReset(byLocation);
        assertThat(partition("Default Partition").members()).hasSize(12).containsAll(gpusOf("gpu002"));

        assertThat(apply(GpuChange.Action.REMOVE, "Default Partition", "gpu002"))
                .isEmpty();

        assertThat(rack.partitions().get(0).uids()).hasSize(8).doesNotContainAnyElementsOf(rack.uidsOf("gpu002"));
        assertThat(driver.observe(DOMAIN).gpus())
                .containsEntry(new GpuUid(rack.uidsOf("gpu002").get(0)), new TrayPosition("CHASSIS-nvl1", 1));
    }

    @Test
    void aPartitionGetsMulticastGroupsOnlyOnceTheDefaultPartitionIsGone() {
        apply(GpuChange.Action.REMOVE, "Default Partition", "gpu001");
        assertThat(apply(GpuChange.Action.CREATE, "early", "gpu001")).isEmpty();
        apply(GpuChange.Action.DELETE, "Default Partition", "gpu002");
        assertThat(apply(GpuChange.Action.CREATE, "late", "gpu002")).isEmpty();

        assertThat(rack.partitions())
                .map(partition -> partition.name() + " " + partition.multicastGroups())
                .containsExactly("early 0", "late 56");
    }

    @Test
    void aRefusalUnderStatusOkIsARejectionThatNamesItsCode() {
        assertThat(apply(GpuChange.Action.CREATE, "mine", "gpu001")
                        .orElseThrow()
                        .reason())
                .contains("code 13 (resource in use)");
        rack.move(rack.uidsOf("gpu001"), "mine");
        assertThat(apply(GpuChange.Action.ADD, "mine", "gpu001").orElseThrow().reason())
                .contains("code 13");
        assertThat(apply(GpuChange.Action.REMOVE, "mine", "gpu002")
                        .orElseThrow()
                        .reason())
                .contains("code 14");
        assertThat(apply(GpuChange.Action.ADD, "absent", "gpu002").orElseThrow())
                .matches(no -> no.passing() && no.reason().contains("code 21"));
        simulator.setFault(Fault.REJECT, 1);
        assertThat(apply(GpuChange.Action.DELETE, "mine", "gpu001")
                        .orElseThrow()
                        .passing())
                .isFalse();

        assertThat(partition("mine").members()).isEqualTo(gpusOf("gpu001"));
    }

    @Test
    void aControllerThatHasRestartedIsGreetedAgain() {
        GpuChange change =
                new GpuChange(GpuChange.Action.DELETE, partition("Default Partition"), null, Set.of(), false);
        simulator.forgetConnections();

        assertThat(driver.apply(DOMAIN, change, fence)).isEmpty();

        assertThat(rack.partitions()).isEmpty();
        assertThat(fence.writes()).as("each attempt is fenced").isEqualTo(2);
    }

    @Test
    void aControlPlaneThatIsNotConfiguredIsNotRead() {
        rack.setState(7);

        assertThatThrownBy(() -> driver.observe(DOMAIN))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessage("The control plane of NMX-C of nvl1 is degraded");
    }

    @Test
    void aWriteThatTimesOutIsReportedToTheFence() {
        simulator.setFault(Fault.SLOW, 1);

        assertThatThrownBy(() -> apply(GpuChange.Action.DELETE, "Default Partition", "gpu001"))
                .isInstanceOf(DeviceUnavailable.class);

        assertThat(fence.timeouts()).isEqualTo(1);
    }

    @Test
    void bothEndsMustProveWhoTheyAre() throws IOException {
        Path other = certificate("other.pem");
        String name = DOMAIN + NmxSimulator.SUFFIX;

        for (NmxDriver stranger : List.of(
                driver(new Tls(pem, other, other), name),
                driver(new Tls(other, pem, pem), name),
                driver(new Tls(pem, pem, pem), "nvl1.other.invalid"))) {
            try (stranger) {
                assertThatThrownBy(() -> stranger.observe(DOMAIN)).isInstanceOf(DeviceUnavailable.class);
            }
        }
        assertThat(simulator.report().reads()).isZero();
        assertThatThrownBy(() -> driver(new Tls(pem, null, null), name)).hasMessageContaining("requires mutual TLS");
    }

    /** The bytes are put together by hand from NMX-C's field numbers, so they do not depend on either .proto file. */
    @Test
    void theMessagesHaveNmxsFieldNumbersAndListsThatDisagreeAreNoticed() throws IOException {
        // Tray 3 of chassis "S", module 1, UID 9, in partition 7.
        var gpus = GetGpuInfoListResponse.parseFrom(
                HexFormat.of().parseHex("0a022001" + "1a0f" + "0a051201532003" + "1001" + "1809" + "2a020807"));
        // Partition 7, named "p", with one GPU, whose UID is 9.
        var partitions = GetPartitionInfoListResponse.parseFrom(
                HexFormat.of().parseHex("0a022001" + "1a0c" + "0a020807" + "120170" + "1801" + "2a0109"));
        NmxListing listing = new NmxListing(gpus.getGpuInfoListList(), partitions.getPartitionInfoListList());

        assertThat(listing.contradiction()).isEmpty();
        assertThat(listing.toDomain())
                .isEqualTo(new ObservedDomain(
                        Map.of(new GpuUid(9), new TrayPosition("S", 3)),
                        List.of(new GpuPartition(7, "p", Set.of(new GpuUid(9)), false, 0))));
        assertThat(new NmxListing(gpus.getGpuInfoListList(), List.of()).contradiction())
                .get()
                .asString()
                .contains("disagree about GPU 0x0000000000000009");
        assertThat(HexFormat.of()
                        .formatHex(UpdatePartitionRequest.newBuilder()
                                .addGpuUid(9)
                                .setGatewayId("g")
                                .setName("p")
                                .setReroute(true)
                                .build()
                                .toByteArray()))
                .isEqualTo("220109" + "2a0167" + "320170" + "3801");
    }
}
