package dev.weft.service.perimeter;

import static java.util.Objects.requireNonNullElse;

import dev.weft.domain.firewall.FirewallKind;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.domain.firewall.HandoffLink;
import dev.weft.platform.database.Json;
import dev.weft.platform.http.Digest;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.site.BorderPair;
import dev.weft.platform.site.Site;
import dev.weft.service.perimeter.PerimeterRule.Stage;
import dev.weft.service.vpc.Vpc;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists exactly what a task enters on the firewall or removes from it. Stored as JSON.
 *
 * @param vpc the VPC's tenant/project/name at the time of the request
 * @param includesHandoff whether the links and the source NAT are to be entered or removed too. Otherwise they only
 *     show where the rules belong
 * @param services the rules for the shared services, which a VPC has as long as it has any other rule
 * @param replaces the rules in force that are removed when these are entered
 * @param firewall the kind of automated firewall, or null for a manual one
 * @param withdrawn present if part of this sheet was on an earlier task, which somebody had opened before it was
 *     withdrawn
 */
public record RuleSheet(
        String vpc,
        String vrf,
        List<HandoffLink> handoff,
        @Nullable Ip sourceNat,
        boolean includesHandoff,
        List<FirewallRule> rules,
        @Nullable List<FirewallRule> services,
        @Nullable List<FirewallRule> replaces,
        @Nullable Review review,
        @Nullable FirewallKind firewall,
        @Nullable WithdrawnTask withdrawn) {

    /** @param keep the rules that the task would have replaced, which stay in force */
    public record WithdrawnTask(List<FirewallRule> keep) {}

    static RuleSheet toOpen(VpcPerimeter perimeter, UUID operationId, Site site) {
        List<PerimeterRule> added = perimeter.movedBy(operationId, Stage.REQUESTED);
        List<PerimeterRule> replaced = perimeter.movedBy(operationId, Stage.IN_FORCE);
        Vpc vpc = perimeter.vpc();
        return new RuleSheet(
                vpc.path(),
                vpc.backing().vrf(),
                links(vpc, site),
                vpc.backing().egressAddress(),
                !perimeter.hasHandoffOnFirewall(),
                andDefaultDeny(added, true),
                FirewallRule.toServices(site.outside()),
                PerimeterRule.onFirewall(replaced),
                Review.of(added, perimeter.stayingThrough(operationId), replaced),
                perimeter.isAutomated() ? perimeter.firewall() : null,
                added.stream().anyMatch(PerimeterRule::maybeEntered) ? new WithdrawnTask(List.of()) : null);
    }

    /** @param replaced the rules that the withdrawn tasks for the removed rules would have replaced */
    static RuleSheet toRemove(
            VpcPerimeter perimeter, UUID operationId, boolean handoffGoes, Set<FirewallRule> replaced, Site site) {
        List<PerimeterRule> going = perimeter.movedBy(operationId, Stage.REMOVING);
        boolean inDoubt =
                going.stream().anyMatch(PerimeterRule::maybeEntered) || (handoffGoes && !perimeter.handoffEntered());
        List<FirewallRule> keep = PerimeterRule.onFirewall(perimeter.stayingThrough(operationId)).stream()
                .filter(replaced::contains)
                .toList();
        Vpc vpc = perimeter.vpc();
        boolean closes = perimeter.where(rule -> rule.stage() == Stage.IN_FORCE).isEmpty();
        return new RuleSheet(
                vpc.path(),
                vpc.backing().vrf(),
                links(vpc, site),
                vpc.backing().egressAddress(),
                handoffGoes,
                andDefaultDeny(going, handoffGoes),
                closes ? FirewallRule.toServices(site.outside()) : List.of(),
                null,
                null,
                null,
                inDoubt ? new WithdrawnTask(keep) : null);
    }

    private static List<FirewallRule> andDefaultDeny(List<PerimeterRule> rules, boolean included) {
        return Stream.concat(
                        PerimeterRule.onFirewall(rules).stream(),
                        included ? FirewallRule.DEFAULT_DENY.stream() : Stream.empty())
                .toList();
    }

    static List<HandoffLink> links(Vpc vpc, Site site) {
        return vpc.backing().handoffs().stream()
                .map(handoff -> new HandoffLink(
                        site.link(handoff.leaf().value(), handoff.port())
                                .map(BorderPair.Link::firewallInterface)
                                .orElse(null),
                        handoff.tag(),
                        new InterfaceAddress(
                                handoff.neighbor(), handoff.address().length()),
                        handoff.neighborAsn(),
                        handoff.leaf(),
                        handoff.port(),
                        handoff.address(),
                        site.asn()))
                .toList();
    }

    static Stream<String> difference(List<FirewallRule> added, List<FirewallRule> removed) {
        return Stream.concat(
                added.stream().map(rule -> "Add: " + rule.inWords()),
                removed.stream().map(rule -> "Remove: " + rule.inWords()));
    }

    public List<FirewallRule> servicesOrNone() {
        return requireNonNullElse(services, List.of());
    }

    public List<FirewallRule> replacesOrNone() {
        return requireNonNullElse(replaces, List.of());
    }

    public List<FirewallRule> keepOrNone() {
        return withdrawn == null ? List.of() : withdrawn.keep();
    }

    String hash() {
        return Digest.of(Json.write(this));
    }
}
