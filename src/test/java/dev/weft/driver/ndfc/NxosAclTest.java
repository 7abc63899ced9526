package dev.weft.driver.ndfc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.VlanId;
import dev.weft.testing.Rules;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource({
        "TCP, 80, eq www",
        "TCP, 514, eq cmd",
        "UDP, 514, eq syslog",
        "UDP, 67-68, range bootps bootpc",
        "TCP, 22-25, range 22 smtp",
        "UDP, 80, eq 80"
    })
    void aWellKnownPortIsWrittenByNameAndReadByNameOrNumber(Rule.Protocol protocol, String ports, String printed) {
        Rule rule = new Rule(Rule.Action.ALLOW, protocol, Cidr.ANY, Cidr.ANY, null, Range.of(ports));
        Filter filter = new Filter.Entries(List.of(new Filter.Entry(rule, false)));
        String text = NxosAcl.write(VLAN, filter);
        String inNumbers = text.replace(printed, printed.split(" ")[0] + " " + ports.replace('-', ' '));

        assertThat(text).contains(" any any " + printed + "\n");
        assertThat(NxosAcl.read(VLAN, text)).isEqualTo(filter);
        assertThat(NxosAcl.read(VLAN, inNumbers)).isEqualTo(filter);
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
