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
 * Counts the entries that a VPC's ACLs take on a switch that has all its subnets, as a border leaf does. It does not
 * build the entries, and never counts fewer than {@link AclCompiler} produces.
 */
record AclCounter(AclTable table) {

    /**
     * Counts the entries for everything that has been accepted. A running change may still be rolled back, so the
     * larger of a subnet's current and next ACL counts.
     */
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

    /** Counts the entries that would be rendered at the subnets' current stages. */
    long wanted(List<Subnet> subnets) {
        return entries(
                subnets.stream().filter(Subnet::isWanted).toList(), subnet -> Stream.ofNullable(subnet.wantedAcl()));
    }

    /**
     * Returns the subnets in a form that fits a switch's ACL table. A subnet whose creation or new ACL would overflow
     * the table is set back to its previous stage. Weft never accepts such a request, but may have stored one while the
     * limits were different.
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

    /** Counts the entries of the rule itself, without those for its replies. */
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

    /**
     * Counts the entries of one ACL. They include its leading entry for established TCP, its final DENY, and the mirror
     * entries that it adds to other subnets that have an ACL.
     */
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
