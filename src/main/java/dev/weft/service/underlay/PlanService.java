package dev.weft.service.underlay;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.InventoryService;
import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.database.Json;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.site.Site;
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

/** Creates, grows and deletes plans, and copies their ports to the inventory. It changes no device. */
@Service
@Transactional
public class PlanService {
    /**
     * @param notInInventory the plan's servers that the inventory lacks. They cannot be added, because a plan does not
     *     know their MACs.
     */
    public record InventoryUpdate(int updated, int unchanged, List<String> notInInventory) {}

    private final Plans plans;
    private final Nodes nodes;
    private final InventoryService inventory;
    private final Site site;
    private final AuditTrail audit;

    PlanService(Plans plans, Nodes nodes, InventoryService inventory, Site site, AuditTrail audit) {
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
        FabricPlan earlier = new FabricPlan(UUID.randomUUID(), 0, FabricLayout.empty(design));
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
        if (earlier.revision() > 0 && earlier.layout().design().equals(design)) {
            return earlier;
        }
        FabricPlan next =
                new FabricPlan(earlier.id(), earlier.revision() + 1, Planner.grow(earlier.layout(), design, others));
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

    /**
     * Deletes the plan, and leaves the switches' configuration in place. Nodes that this plan marked as miscabled can
     * be allocated again.
     */
    public void delete(Caller caller, UUID id) {
        caller.require(Permission.MANAGE_SITE);
        plans.lock();
        FabricPlan plan = plans.get(id);
        plans.requireIdle(plan);
        nodes.judgeCabling(
                plan.name(), Set.of(), nodes.all().stream().map(Node::name).collect(toSet()));
        plans.delete(id);
        record(caller, "underlay.delete-plan", plan, Json.write(plan.layout().design()));
    }

    /**
     * Writes the planned switch ports to the inventory, for each of the plan's servers that is already a node there.
     */
    public InventoryUpdate fillInventory(Caller caller, UUID id, boolean dryRun) {
        FabricLayout plan = plans.get(id).layout();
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
        return new InventoryUpdate(updated, known.size() - updated, unknown);
    }

    private void record(Caller caller, String action, FabricPlan plan, String detail) {
        audit.done(caller.actor(), action, AuditEntry.Subject.of(null, plan.id().toString()), detail);
    }
}
