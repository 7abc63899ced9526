package dev.weft.underlay;

import static java.util.stream.Collectors.toSet;

import dev.weft.access.AuditEntry;
import dev.weft.access.AuditTrail;
import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import dev.weft.fabric.Fabric;
import dev.weft.fabric.SwitchPort;
import dev.weft.inventory.Node;
import dev.weft.inventory.NodeDesk;
import dev.weft.inventory.Nodes;
import dev.weft.site.Site;
import dev.weft.store.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** What the provider does with plans. None of it reaches a device. */
@Service
@Transactional
public class PlanDesk {
    /** @param notInInventory the plan's servers that are no nodes; a plan does not know their MACs */
    public record Filled(int updated, int unchanged, List<String> notInInventory) {}

    private final Plans plans;
    private final Nodes nodes;
    private final NodeDesk inventory;
    private final Site site;
    private final AuditTrail audit;

    PlanDesk(Plans plans, Nodes nodes, NodeDesk inventory, Site site, AuditTrail audit) {
        this.plans = plans;
        this.nodes = nodes;
        this.inventory = inventory;
        this.site = site;
        this.audit = audit;
    }

    /** Plans a fabric, or grows the plan that has the design's name. */
    public FabricPlan plan(Caller caller, Design design, boolean dryRun) {
        caller.require(Permission.MANAGE_SITE);
        plans.lock();
        List<Claim> others = new ArrayList<>(Claim.of(site.pools()));
        FabricPlan earlier = new FabricPlan(UUID.randomUUID(), 0, Blueprint.empty(design));
        for (Plans.Entry entry : plans.all()) {
            if (entry.name().equals(design.name())) {
                earlier = plans.get(entry.id());
            } else {
                requireOwnSwitches(design, entry.design());
                Claim.of(entry.design())
                        .forEach(claim ->
                                others.add(new Claim(claim.field() + " of the plan " + entry.name(), claim.range())));
            }
        }
        if (earlier.revision() > 0 && earlier.blueprint().design().equals(design)) {
            return earlier;
        }
        FabricPlan next =
                new FabricPlan(earlier.id(), earlier.revision() + 1, Planner.grow(earlier.blueprint(), design, others));
        if (!dryRun) {
            plans.requireIdle(earlier);
            plans.store(next);
            record(caller, "underlay.plan", next, Json.write(design));
        }
        return next;
    }

    private static void requireOwnSwitches(Design design, Design other) {
        Set<String> theirs = switchesOf(other).collect(toSet());
        switchesOf(design).filter(theirs::contains).findFirst().ifPresent(name -> {
            throw new Refusal(Problem.DUPLICATE_NAME, "names", name + " is a switch of the plan " + other.name());
        });
    }

    private static Stream<String> switchesOf(Design design) {
        return Stream.concat(design.spineNames().stream(), design.leafNames().stream())
                .map(name -> name.toLowerCase(Locale.ROOT));
    }

    /** The switches keep what was built. Nodes that were held back for this plan's sake are handed out again. */
    public void delete(Caller caller, UUID id) {
        caller.require(Permission.MANAGE_SITE);
        plans.lock();
        FabricPlan plan = plans.get(id);
        plans.requireIdle(plan);
        nodes.judgeCabling(
                plan.name(), Set.of(), nodes.all().stream().map(Node::name).collect(toSet()));
        plans.delete(id);
        record(caller, "underlay.delete-plan", plan, Json.write(plan.blueprint().design()));
    }

    /** Gives each of the plan's servers that is a node its planned ports on the plan's fabric. */
    public Filled fillInventory(Caller caller, UUID id, boolean dryRun) {
        Blueprint plan = plans.get(id).blueprint();
        Fabric fabric = plan.design()
                .fabric()
                .ethernet()
                .orElseThrow(() -> new Refusal(
                        Problem.UNSUPPORTED, "The inventory knows InfiniBand ports by their GUIDs, which no plan has"));
        Map<String, List<SwitchPort>> ports = new LinkedHashMap<>();
        plan.cablesByServer()
                .forEach((server, cables) -> ports.put(
                        server,
                        cables.stream()
                                .map(cable -> SwitchPort.of(cable.upper().toString()))
                                .toList()));
        nodes.lock();
        Set<String> known = nodes.named(ports.keySet()).keySet();
        List<String> unknown = ports.keySet().stream()
                .filter(server -> !known.contains(server))
                .toList();
        ports.keySet().retainAll(known);
        int updated = inventory.recable(caller, fabric, ports, dryRun);
        return new Filled(updated, known.size() - updated, unknown);
    }

    private void record(Caller caller, String action, FabricPlan plan, String detail) {
        audit.done(caller.actor(), action, AuditEntry.Subject.of(null, plan.id().toString()), detail);
    }
}
