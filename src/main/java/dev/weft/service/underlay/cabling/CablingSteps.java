package dev.weft.service.underlay.cabling;

import static dev.weft.platform.net.InvalidValue.required;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weft.core.inventory.Nodes;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Reservation;
import dev.weft.core.sync.SyncCommand;
import dev.weft.domain.ethernet.CableSurvey;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.net.Hostlist;
import dev.weft.platform.security.Actor;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.site.Site;
import dev.weft.service.underlay.Design;
import dev.weft.service.underlay.FabricPlan;
import dev.weft.service.underlay.Plans;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The request and the steps of the flow that validates cabling. */
@Service
@Transactional
public class CablingSteps {
    /** @param source by default LLDP, or for InfiniBand the UFM */
    public record NewValidation(UUID planId, Validation.@Nullable Source source) {
        public NewValidation {
            required(planId, "planId");
        }
    }

    private final Validations validations;
    private final Plans plans;
    private final CableDiscoveryTarget surveyor;
    private final Nodes nodes;
    private final Site site;
    private final AuditTrail audit;

    CablingSteps(
            Validations validations,
            Plans plans,
            CableDiscoveryTarget surveyor,
            Nodes nodes,
            Site site,
            AuditTrail audit) {
        this.validations = validations;
        this.plans = plans;
        this.surveyor = surveyor;
        this.nodes = nodes;
        this.site = site;
        this.audit = audit;
    }

    public Reservation validate(Caller caller, NewValidation request, UUID operationId) {
        caller.require(Permission.MAINTAIN_NODES);
        plans.lock();
        FabricPlan plan = plans.get(request.planId());
        Design.Kind kind = plan.layout().design().fabric();
        Validation.Source source = requireNonNullElse(
                request.source(), kind == Design.Kind.INFINIBAND ? Validation.Source.UFM : Validation.Source.LLDP);
        surveyor.reader(source, kind);
        return Reservation.ofSite(
                Operation.Kind.VALIDATE_TOPOLOGY,
                validations.add(plan, operationId, source),
                plan.name() + " by " + source);
    }

    public SyncCommand discover(UUID id) {
        return new SyncCommand(CableDiscoveryTarget.NAME, id, false);
    }

    /**
     * Holds the inventory's lock, so that no node is allocated after it is found miscabled and before it is marked so.
     */
    public void compare(Operation operation) {
        UUID id = operation.resourceId();
        FabricPlan plan = plans.get(validations.get(id).planId());
        CableSurvey survey = validations.surveyOf(id);
        nodes.lock();
        CablingComparison comparison = new CablingComparison(plan.layout(), nodes.all(), survey, this::isTheSitesOwn);
        CablingReport report = comparison.report();
        validations.store(id, report);
        nodes.judgeCabling(plan.name(), Set.copyOf(report.miscabled()), comparison.cleared());
        if (!report.miscabled().isEmpty()) {
            audit.done(Actor.WEFT, "node.miscabled", operation.auditSubject(), Hostlist.of(report.miscabled()));
        }
    }

    /**
     * Whether the site file accounts for this cable. It declares the cables to the firewall and to on-premises
     * networks, and implies those between the leaves of a pair.
     */
    private boolean isTheSitesOwn(CableSurvey.ObservedCable cable) {
        String leaf = cable.one().device();
        return site.pairOf(leaf).contains(cable.other().device())
                || site.borderPairs().stream()
                        .flatMap(pair -> pair.links().stream())
                        .filter(link -> link.leaf().equals(leaf))
                        .flatMap(link -> Stream.concat(Stream.of(link.port()), link.premisesPorts().stream()))
                        .anyMatch(cable.one().port()::equalsIgnoreCase);
    }

    public boolean matchesPlan(UUID id) {
        return requireNonNull(validations.get(id).report()).matchesPlan();
    }
}
