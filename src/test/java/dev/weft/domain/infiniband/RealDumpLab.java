package dev.weft.domain.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.platform.net.Guid;
import dev.weft.testing.LabData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Parses the output of ibnetdiscover on a real NDR fabric, taken from NVIDIA's topograph. */
class RealDumpLab {
    @Test
    void hasFortySwitchesAnd542HostAdapters() throws IOException {
        Topology topology = Ibnetdiscover.read(Files.readString(LabData.path("infiniband/ibnetdiscover-ndr.txt")));

        assertThat(topology.switches()).hasSize(40);
        assertThat(topology.hostPorts().stream().map(Topology.HostPort::adapter).distinct())
                .hasSize(542);
        assertThat(topology.hostPorts()).noneMatch(port -> port.description().contains("Aggregation"));
        Map<Guid, Topology.Tier> tiers = topology.tiers();
        assertThat(topology.switches()).allMatch(device -> device.name().contains("IB" + tiers.get(device.guid())));
    }
}
