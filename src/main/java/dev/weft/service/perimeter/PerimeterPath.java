package dev.weft.service.perimeter;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weft.core.isolation.DomainState;
import dev.weft.core.isolation.Inspection;
import dev.weft.core.isolation.PathStep;
import dev.weft.core.isolation.Source;
import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Packet;
import dev.weft.platform.net.Rule;
import dev.weft.platform.security.AccessScope;
import dev.weft.platform.site.Site;
import dev.weft.service.vpc.Vpc;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the firewall lets a connection out of a VPC or into one. The firewall is stateful, so replies always
 * pass.
 */
public record PerimeterPath(Inspection inspection, Site site) {

    /** A host in a VPC. */
    public record Host(Vpc vpc, Ip address) {}

    public PathStep outward(Vpc vpc, Packet packet) {
        return decide(
                vpc,
                policy -> policy.outbound().stream()
                        .filter(rule -> rule.matches(packet))
                        .findFirst());
    }

    /**
     * @param publicAddress the address to which the packet is sent, or null for any public address that leads to the
     *     receiver
     */
    public PathStep inward(Host receiver, Packet packet, @Nullable Ip publicAddress) {
        return decide(
                receiver.vpc(),
                policy -> policy.inbound().stream()
                        .filter(rule -> requireNonNull(rule.forwardTo()).contains(receiver.address()))
                        .filter(rule -> rule.matches(packet.sentTo(requireNonNullElse(
                                publicAddress,
                                requireNonNull(rule.destination()).first()))))
                        .findFirst());
    }

    /** Returns the first target of a public address, if the address has a rule. */
    public Optional<Host> behind(Ip publicAddress, AccessScope scope) {
        return inspection.of(FirewallDomain.class).desired().perimeters().values().stream()
                .filter(perimeter ->
                        scope.includes(perimeter.vpc().tenant(), perimeter.vpc().project()))
                .flatMap(perimeter -> Stream.ofNullable(
                                perimeter.policyInForce(site).forwards().get(publicAddress))
                        .map(targets -> new Host(perimeter.vpc(), targets.get(0))))
                .findFirst();
    }

    private PathStep decide(Vpc vpc, Function<FirewallPolicy, Optional<FirewallRule>> firstMatch) {
        DomainState<FirewallDomain.Desired, FirewallDomain.Observed> state = inspection.of(FirewallDomain.class);
        VpcPerimeter perimeter = requireNonNull(state.desired().perimeters().get(vpc.id()));
        boolean asApproved = !perimeter.isAutomated()
                || state.observed(FirewallDriver.TARGET)
                        .map(observed -> observed.differences().get(perimeter.policy(site)))
                        .filter(List::isEmpty)
                        .isPresent();
        if (perimeter.openedByHand() != null || perimeter.isChanging() || !asApproved) {
            return PathStep.unknown("The firewall's rules for VPC " + vpc.name()
                    + " are not known: they are being changed, were set by hand, or could not be read");
        }
        Optional<FirewallRule> rule = firstMatch.apply(perimeter.policy(site));
        boolean passes = rule.filter(it -> it.action() == Rule.Action.ALLOW).isPresent();
        return PathStep.of(
                passes,
                "The firewall " + (passes ? "passes the request, and so its reply" : "drops the request"),
                rule.map(FirewallRule::inWords).orElse("DENY, since no rule matches"),
                perimeter.isAutomated() ? Source.OBSERVED : Source.ATTESTED);
    }
}
