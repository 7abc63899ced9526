package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.Rule.Action;
import dev.weft.platform.net.Rule.Protocol;
import dev.weft.testing.Rules;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class JunosAclTableTest {
    private static final Cidr OWN = Cidr.of("10.0.1.0/24");
    private static final JunosAclTable TABLE = new JunosAclTable(1536);

    @Provide
    Arbitrary<List<Rule>> acls() {
        return Rules.within(OWN).list().ofMaxSize(6);
    }

    /** Counts the written entries, except the filter's last term, which every zone has. */
    private static long written(FilterTerms terms) {
        return FilterMemory.entries(terms.statements(), JunosConfig.ofCommands("")) - 1;
    }

    private static long entriesFor(Range ports) {
        return ports == null ? 1 : TABLE.entriesFor(ports);
    }

    @Property(seed = "1", tries = 200)
    void itCountsJustTheEntriesOfTheTermsThatAreWritten(@ForAll("acls") List<Rule> acl) {
        List<Filter.Entry> entries = new ArrayList<>();
        entries.add(new Filter.Entry(new Rule(Action.ALLOW, Protocol.TCP, Cidr.ANY, OWN, null, null), true));
        acl.forEach(rule -> entries.add(new Filter.Entry(rule, false)));
        entries.add(new Filter.Entry(new Rule(Action.ALLOW, Protocol.ICMP, Cidr.ANY, OWN, null, null), true));
        FilterTerms terms = new FilterTerms();
        terms.acl("acl", OWN, new Filter.Entries(entries));

        long counted = entries.stream()
                .mapToLong(entry ->
                        TABLE.entriesFor(entry.rule().action(), entry.rule().protocol(), entry.repliesOnly())
                                * entriesFor(entry.rule().sourcePorts())
                                * entriesFor(entry.rule().ports()))
                .sum();

        assertThat(counted + TABLE.entriesFor(Action.DENY, Protocol.ANY, false)).isEqualTo(written(terms));
    }

    @Test
    void aPeerUsesTheEntriesThatProtectEachGateway() {
        FilterTerms terms = new FilterTerms();
        terms.protectSwitches(List.of(Cidr.of("10.0.1.1/32"), Cidr.of("10.0.2.1/32")), List.of());

        assertThat(TABLE.entriesForAPeer(0, 2)).isEqualTo(written(terms));
    }
}
