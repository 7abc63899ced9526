package dev.weft.assurance.reachability;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weft.assurance.evidence.Inspection;
import dev.weft.core.isolation.Source;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Rule;
import dev.weft.platform.site.Site;
import dev.weft.service.perimeter.VpcPerimeter;
import dev.weft.service.vpc.Vpc;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a packet out of a VPC or into one: by a circuit to its premises, or through the firewall, which keeps state. */
record BorderPath(Inspection inspection, Site site, FabricPath fabric, PathTrace trace) {
    boolean outward(Endpoint from, Packet packet) {
        Vpc vpc = requireNonNull(from.vpc());
        return fabric.isPlugged(from)
                && (byCircuit(vpc, packet.destination())
                        || firewall(
                                vpc,
                                policy -> policy.outbound().stream()
                                        .filter(packet::matches)
                                        .findFirst()))
                && fabric.enters(from, packet.reply());
    }

    /** @param door the public address to which it is sent; absent if any that leads to the receiver will do */
    boolean inward(Endpoint to, Packet packet, @Nullable Ip door) {
        Vpc vpc = requireNonNull(to.vpc());
        return ((door == null && byCircuit(vpc, packet.source()))
                        || firewall(
                                vpc,
                                policy -> policy.inbound().stream()
                                        .filter(rule ->
                                                requireNonNull(rule.forwardTo()).contains(to.address()))
                                        .filter(rule -> packet.sentTo(requireNonNullElse(
                                                        door,
                                                        requireNonNull(rule.destination())
                                                                .first()))
                                                .matches(rule))
                                        .findFirst()))
                && fabric.enters(to, packet)
                && fabric.isPlugged(to);
    }

    /** The first host to which a public address with a rule leads. */
    Optional<Endpoint> behind(Ip address) {
        return inspection.intent().perimeters().values().stream()
                .filter(perimeter -> fabric.scope()
                        .includes(perimeter.vpc().tenant(), perimeter.vpc().project()))
                .flatMap(perimeter -> Stream.ofNullable(
                                perimeter.policyInForce(site).forwards().get(address))
                        .map(targets -> new Endpoint(targets.get(0), perimeter.vpc(), null)))
                .findFirst();
    }

    private boolean byCircuit(Vpc vpc, Ip far) {
        return fabric.hasCircuitTo(vpc, far)
                && fabric.note(
                        true, far + " is on the premises of VPC " + vpc.name() + ", which it routes to directly");
    }

    private boolean firewall(Vpc vpc, Function<FirewallPolicy, Optional<FirewallRule>> deciding) {
        VpcPerimeter perimeter = requireNonNull(inspection.intent().perimeters().get(vpc.id()));
        if (!fabric.hasHandoff(vpc)) {
            return fabric.note(false, "VPC " + vpc.name() + " has no link to the firewall");
        }
        if (perimeter.openedByHand() != null
                || perimeter.isChanging()
                || (perimeter.isAutomated()
                        && !List.of().equals(inspection.readings().firewall().get(perimeter.policy(site))))) {
            return trace.unknown("The firewall's rules for VPC " + vpc.name()
                    + " are not known: they are being changed, were set by hand, or could not be read");
        }
        Optional<FirewallRule> rule = deciding.apply(perimeter.policy(site));
        boolean passes = rule.filter(it -> it.action() == Rule.Action.ALLOW).isPresent();
        return trace.step(
                passes,
                "The firewall " + (passes ? "passes the request, and so its reply" : "drops the request"),
                rule.map(FirewallRule::inWords).orElse("DENY, since no rule matches"),
                perimeter.isAutomated() ? Source.OBSERVED : Source.ATTESTED);
    }
}
