package dev.weft.fabric.ndfc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.Filter;
import dev.weft.net.Cidr;
import dev.weft.net.Rule;
import dev.weft.net.VlanId;
import dev.weft.testing.Rules;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class NxosAclTest {
    private static final VlanId VLAN = new VlanId(101);

    @Provide
    Arbitrary<List<Rule>> acls() {
        return Rules.within(Cidr.of("10.0.1.0/24")).list().ofMaxSize(8);
    }

    @Property(seed = "1")
    void whatIsWrittenIsReadBackEqual(@ForAll("acls") List<Rule> acl) {
        Filter filter = new Filter.Entries(
                acl.stream().map(rule -> new Filter.Entry(rule, false)).toList());

        assertThat(NxosAcl.read(VLAN, NxosAcl.write(VLAN, filter))).isEqualTo(filter);
    }

    @Test
    void aLineAddedOrChangedByHandMakesItForeign() {
        String ours = NxosAcl.write(VLAN, new Filter.Entries(List.of()));

        assertThat(Stream.of(
                        ours + "\n  no shutdown",
                        ours.replace("deny", "permit"),
                        ours.replace(" out", " in"),
                        "description x"))
                .allSatisfy(text -> assertThat(NxosAcl.read(VLAN, text)).isInstanceOf(Filter.Foreign.class));
    }
}
