package dev.weft.service.vpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.domain.ethernet.AclTable;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.database.Json;
import dev.weft.platform.http.Labels;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.Rule.Action;
import dev.weft.platform.net.Rule.Protocol;
import dev.weft.platform.net.VlanId;
import dev.weft.testing.Rules;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class AclCompilerTest {
    private static final Cidr SERVERS = Cidr.of("10.0.1.0/24");
    private static final Cidr CLIENTS = Cidr.of("10.0.2.0/24");

    private record Packet(Protocol protocol, Ip from, int fromPort, Ip to, int toPort, boolean isReply) {
        Packet reply() {
            return new Packet(protocol, to, toPort, from, fromPort, true);
        }

        boolean matches(Rule rule) {
            return (rule.protocol() == Protocol.ANY || rule.protocol() == protocol)
                    && rule.source().contains(from)
                    && rule.destination().contains(to)
                    && within(rule.sourcePorts(), fromPort)
                    && within(rule.ports(), toPort);
        }

        boolean passes(Stream<Rule> rules) {
            return rules.filter(this::matches)
                    .findFirst()
                    .map(rule -> rule.action() == Action.ALLOW)
                    .orElse(false);
        }

        boolean passes(Filter filter) {
            return passes(((Filter.Entries) filter)
                    .entries().stream()
                            .filter(entry -> isReply || !entry.repliesOnly())
                            .map(Filter.Entry::rule));
        }

        private static boolean within(Range range, int port) {
            return range == null || range.overlaps(new Range(port, port));
        }
    }

    @Provide
    Arbitrary<List<Rule>> acls() {
        return Rules.within(SERVERS).list().ofMaxSize(6);
    }

    @Provide
    Arbitrary<Packet> requests() {
        Arbitrary<Integer> few = Arbitraries.integers().between(1, 4);
        return Combinators.combine(Arbitraries.of(Protocol.TCP, Protocol.UDP, Protocol.ICMP), few, few, few, few)
                .as((protocol, client, from, server, to) -> new Packet(
                        protocol,
                        CLIENTS.first().plus(client),
                        from,
                        SERVERS.first().plus(server),
                        to,
                        false));
    }

    @Property(seed = "1", tries = 1000)
    void aRequestPassesJustWhenTheAclSaysSoAndThenItsReplyGetsBack(
            @ForAll("acls") List<Rule> acl, @ForAll("requests") Packet request) {
        List<Subnet> both = List.of(subnet(SERVERS, acl), subnet(CLIENTS, List.of()));
        boolean allowed = request.passes(acl.stream());

        assertThat(request.passes(AclCompiler.compile(both.get(0), both))).isEqualTo(allowed);
        assertThat(!allowed || request.reply().passes(AclCompiler.compile(both.get(1), both)))
                .isTrue();
    }

    @Property(seed = "1")
    void aMirroredReplyRuleAllowsNoNewTcpConnectionAndNoPing(@ForAll("acls") List<Rule> acl) {
        List<Subnet> both = List.of(subnet(SERVERS, acl), subnet(CLIENTS, List.of()));

        assertThat(List.of(Protocol.TCP, Protocol.ICMP))
                .noneMatch(protocol -> new Packet(
                                protocol,
                                SERVERS.first().plus(1),
                                1,
                                CLIENTS.first().plus(1),
                                2,
                                false)
                        .passes(AclCompiler.compile(both.get(1), both)));
    }

    @Property(seed = "1", tries = 300)
    void theCountMadeWithoutCompilingIsNeverBelowWhatIsCompiled(
            @ForAll("acls") List<Rule> servers, @ForAll("aclsOfClients") List<Rule> clients) {
        List<Subnet> both = List.of(subnet(SERVERS, servers), subnet(CLIENTS, clients));
        long compiled = both.stream()
                .flatMap(subnet -> ((Filter.Entries) AclCompiler.compile(subnet, both)).entries().stream())
                .mapToLong(entry -> portsOf(entry.rule().sourcePorts())
                        * portsOf(entry.rule().ports()))
                .sum();

        // Each of the two ACLs ends with a deny.
        assertThat(new AclCounter(new PortByPort(100)).wanted(both)).isGreaterThanOrEqualTo(compiled + 2);
    }

    @Provide
    Arbitrary<List<Rule>> aclsOfClients() {
        return Rules.within(CLIENTS).list().ofMaxSize(6);
    }

    private record PortByPort(int size) implements AclTable {
        @Override
        public long entriesFor(Range ports) {
            return ports.size();
        }

        @Override
        public String howRangesCount() {
            return "";
        }
    }

    private static long portsOf(Range ports) {
        return ports == null ? 1 : ports.size();
    }

    private static Subnet subnet(Cidr cidr, List<Rule> acl) {
        UUID id = UUID.randomUUID();
        return new Subnet(
                id,
                id,
                id,
                "s",
                Labels.NONE,
                cidr,
                cidr.first().plus(1),
                Purpose.GENERAL,
                Status.READY,
                Stage.PRESENT,
                Perimeter.CLOSED,
                acl.stream()
                        .map(rule -> Json.read(Json.write(rule), AclRule.class))
                        .toList(),
                null,
                new SegmentIds("s", new VlanId(2), new L2Vni(2)),
                true);
    }
}
