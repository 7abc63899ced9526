package dev.weft.service.perimeter;

import static java.util.stream.Collectors.joining;

import dev.weft.domain.firewall.FirewallRule;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Ports;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One opening of a VPC's perimeter. Rules only allow, so taking one away can never give access.
 *
 * @param targets where an inbound rule's public address leads
 * @param movedBy the operation that is adding or removing it. On a rule in force: the change that will replace it once approved
 * @param maybeEntered whether it was never approved, but was on a task that somebody had opened before it was withdrawn
 */
public record PerimeterRule(
        UUID id,
        UUID subnetId,
        Traffic traffic,
        List<Ip> targets,
        Stage stage,
        UUID createdBy,
        @Nullable UUID movedBy,
        @Nullable String reason,
        @Nullable Instant expiresAt,
        boolean expired,
        boolean maybeEntered) {

    public enum Stage {
        REQUESTED,
        /** On its way to the firewall. */
        APPROVED,
        IN_FORCE,
        /** No longer wanted, and not yet shown to be gone. */
        REMOVING
    }

    /** The stages in which the firewall should hold it. */
    boolean isWanted() {
        return (stage == Stage.APPROVED || stage == Stage.IN_FORCE) && !expired;
    }

    /** Whether it only waits for an admin's word that it is not on the firewall. */
    boolean awaitsCheck() {
        return maybeEntered && stage == Stage.REMOVING;
    }

    boolean is(Stage wanted, UUID operationId) {
        return stage == wanted && operationId.equals(movedBy);
    }

    /** Whether the other lets nothing through that this does not, for as long as it lasts. */
    boolean shadows(PerimeterRule other) {
        return traffic.covers(other.traffic)
                && (expiresAt == null || (other.expiresAt != null && !other.expiresAt.isAfter(expiresAt)));
    }

    /** One rule for each range of its ports. */
    Stream<FirewallRule> onFirewall() {
        Ports ports = traffic.ports();
        return ports == null
                ? Stream.of(forPorts(null))
                : ports.ranges().stream().map(this::forPorts);
    }

    String inWords() {
        return onFirewall().map(FirewallRule::inWords).collect(joining(" and "));
    }

    private FirewallRule forPorts(@Nullable Range ports) {
        boolean inbound = traffic.direction() == Traffic.Direction.INBOUND;
        return new FirewallRule(
                Rule.Action.ALLOW,
                inbound ? FirewallRule.Zone.OUTSIDE : FirewallRule.Zone.HANDOFF,
                inbound ? FirewallRule.Zone.HANDOFF : FirewallRule.Zone.OUTSIDE,
                traffic.source(),
                traffic.addressedTo().equals(Cidr.ANY) ? null : traffic.addressedTo(),
                traffic.protocol() == Rule.Protocol.ANY ? null : traffic.protocol(),
                ports,
                inbound ? targets : null,
                expiresAt,
                reason);
    }

    static List<FirewallRule> onFirewall(List<PerimeterRule> rules) {
        return rules.stream().flatMap(PerimeterRule::onFirewall).toList();
    }
}
