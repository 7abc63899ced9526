package dev.weft.driver.ufm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.domain.infiniband.Partition.Membership;
import dev.weft.domain.infiniband.PartitionChange;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.PKey;
import dev.weft.sandbox.ufm.UfmSimulator;
import dev.weft.testing.OpenFence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests tenants' ports in a storage partition that the provider owns, on the simulated UFM. */
class StoragePartitionTest {
    private static final PKey STORAGE = PKey.of("0x7000");
    private static final Guid FILER = new Guid(0xf11e);

    private UfmSimulator ufm;
    private UfmDriver driver;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        ufm = new UfmSimulator(0, directory.resolve("ufm.jsonl"), List.of());
        driver = new UfmDriver(new UfmSettings(ufm.url(), "weft", "simulated", null, new Tls(null, null, null)));
    }

    @AfterEach
    void stop() throws IOException {
        ufm.close();
    }

    private List<Rejection> join(long... guids) {
        return driver.apply(
                LongStream.of(guids)
                        .<PartitionChange>mapToObj(
                                guid -> new PartitionChange.Add("n" + guid, STORAGE, new Guid(guid), Membership.GUEST))
                        .toList(),
                new OpenFence());
    }

    private Map<Guid, Membership> members() {
        return driver.partitions(false).get(STORAGE).members();
    }

    @Test
    void aTenantsPortIsNeverAFullMemberEvenForAMoment() {
        List<String> seen = new CopyOnWriteArrayList<>();
        ufm.watch(call -> seen.addAll(ufm.report().state().at("/pkeys/0x7000").findValuesAsText("membership")));

        assertThat(join(LongStream.rangeClosed(1, 200).toArray())).isEmpty();

        assertThat(members()).hasSize(200);
        assertThat(seen).containsOnly("limited");
    }

    @Test
    void theProvidersPortsAndOtherTenantsPortsStayAsTheyAre() {
        ufm.addByHand("0x7000", FILER.toString(), "full", true);
        join(1);

        join(2);

        assertThat(members())
                .isEqualTo(Map.of(
                        FILER,
                        new Membership(true, true),
                        new Guid(1),
                        Membership.GUEST,
                        new Guid(2),
                        Membership.GUEST));
    }

    @Test
    void aPartitionThatCannotBeWrittenBackAsItIsIsLeftAlone() {
        ufm.addByHand("0x7000", FILER.toString(), "limited", true);

        assertThat(join(1))
                .singleElement()
                .matches(no -> no.passing() && no.reason().contains(FILER + " is a limited member at index 0"));
        assertThat(members()).isEqualTo(Map.of(FILER, new Membership(false, true)));
    }
}
