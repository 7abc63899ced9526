package dev.weft.service.vpc;

import dev.weft.domain.ethernet.AclTable;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ports;
import dev.weft.platform.net.Rule.Action;
import dev.weft.platform.net.Rule.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the entries that a VPC's ACLs take on a switch that has all its subnets, as a border leaf does. It builds none
 * of them, and never counts fewer than {@link AclCompiler} compiles. Pure.
 */
record AclCounter(AclTable table) {

    /** What has been accepted. A change under way may yet be undone, so the larger of a subnet's two ACLs counts. */
    long reserved(Vpc vpc, List<Vpc> peers) {
        List<Subnet> subnets = vpc.subnets().stream().filter(Subnet::holdsIds).toList();
        long own = entries(
                subnets, subnet -> Stream.of(subnet.acl(), subnet.nextAcl()).filter(Objects::nonNull));
        long leavesOfPeers = peers.stream()
                .flatMap(peer -> peer.backing().borderLeaves())
                .distinct()
                .filter(leaf -> !subnets.isEmpty() && !vpc.backing().leaves().contains(leaf))
                .count();
        return own
                + peers.size() * table.entriesForAPeer(own, subnets.size())
                + leavesOfPeers * table.entriesForALeaf();
    }

    /** What would be rendered at the subnets' present stages. */
    long wanted(List<Subnet> subnets) {
        return entries(
                subnets.stream().filter(Subnet::isWanted).toList(), subnet -> Stream.ofNullable(subnet.wantedAcl()));
    }

    /**
     * The subnets as they can be rendered. Those whose creation or new ACL would outgrow a switch's whole table are put
     * back to their former stage. Such a request is never accepted, but may have been stored under other limits.
     */
    List<Subnet> withinTable(List<Subnet> subnets) {
        if (wanted(subnets) <= table.size()) {
            return subnets;
        }
        List<Subnet> fitting = new ArrayList<>(
                subnets.stream().map(Subnet::withoutPendingChange).toList());
        long most = Math.max(table.size(), wanted(fitting));
        for (int i = 0; i < subnets.size(); i++) {
            Subnet former = fitting.set(i, subnets.get(i));
            if (former.stage() != subnets.get(i).stage() && wanted(fitting) > most) {
                fitting.set(i, former);
            }
        }
        return List.copyOf(fitting);
    }

    /** The entries of the rule itself, without those for its replies. */
    long entriesFor(AclRule rule) {
        return table.entriesFor(rule.action(), rule.protocol(), false) * portEntries(rule);
    }

    private long entries(List<Subnet> subnets, Function<Subnet, Stream<List<AclRule>>> aclsOf) {
        List<Subnet> guarded = subnets.stream()
                .filter(subnet -> aclsOf.apply(subnet).findAny().isPresent())
                .toList();
        List<Cidr> ranges = guarded.stream().map(Subnet::cidr).toList();
        return guarded.stream()
                .mapToLong(subnet -> aclsOf.apply(subnet)
                        .mapToLong(acl -> entries(acl, subnet.cidr(), ranges))
                        .max()
                        .orElse(0))
                .sum();
    }

    /** One ACL with its first and last line, and with the replies that it mirrors into the other guarded subnets. */
    private long entries(List<AclRule> acl, Cidr own, List<Cidr> guarded) {
        long entries =
                table.entriesFor(Action.ALLOW, Protocol.TCP, true) + table.entriesFor(Action.DENY, Protocol.ANY, false);
        for (AclRule rule : acl.stream().distinct().toList()) {
            entries += entriesFor(rule);
            long replies = replyEntries(rule);
            if (replies > 0) {
                entries += replies
                        * guarded.stream()
                                .filter(other -> !other.equals(own) && other.overlaps(rule.source()))
                                .count();
            }
        }
        return entries;
    }

    private long replyEntries(AclRule rule) {
        if (rule.action() == Action.DENY) {
            return 0;
        }
        long udp = table.entriesFor(Action.ALLOW, Protocol.UDP, false) * portEntries(rule);
        long echo = table.entriesFor(Action.ALLOW, Protocol.ICMP, true);
        return switch (rule.protocol()) {
            case ANY -> udp + echo;
            case UDP -> udp;
            case ICMP -> echo;
            case TCP -> 0;
        };
    }

    private long portEntries(AclRule rule) {
        return portEntries(rule.sourcePorts()) * portEntries(rule.ports());
    }

    private long portEntries(@Nullable Ports ports) {
        return ports == null || ports.isAll()
                ? 1
                : ports.ranges().stream().mapToLong(table::entriesFor).sum();
    }
}
