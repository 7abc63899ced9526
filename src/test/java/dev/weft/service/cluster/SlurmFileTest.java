package dev.weft.service.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.platform.net.Hostlist;
import dev.weft.service.cluster.ClusterTopology.NodePath;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlurmFileTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu003 gpu001 gpu002 gpu007 | gpu[001-003,007]
            n9 n10 n11 n09              | n[09-11],n9
            head rack1-n1 rack1-n2      | head,rack1-n[1-2]
            """)
    void aHostListNamesExactlyItsHosts(String names, String list) {
        assertThat(Hostlist.of(List.of(names.split(" ")))).isEqualTo(list);
    }

    @Test
    void unconnectedTreesAreJoinedUnderOneRoot() {
        ClusterTopology topology = new ClusterTopology(List.of(
                new NodePath("a1", "l1", "s1", "c1", null, null),
                new NodePath("a2", "l2", "s2", "c1", null, null),
                new NodePath("b1", "l3", null, null, null, null)));

        assertThat(topology.slurmConf(ClusterTopology.SlurmPlugin.TREE)).isEqualTo("""
                SwitchName=l1 Nodes=a1
                SwitchName=l2 Nodes=a2
                SwitchName=l3 Nodes=b1
                SwitchName=s1 Switches=l1
                SwitchName=c1 Switches=s1,s2
                SwitchName=s2 Switches=l2
                SwitchName=root Switches=c1,l3
                """);
    }
}
