package dev.weft.underlay.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weft.underlay.Blueprint;
import dev.weft.underlay.FabricPlan;
import java.util.UUID;

record PlanView(
        UUID id,
        String name,
        int revision,
        Totals totals,
        @JsonUnwrapped Blueprint blueprint) {

    /** @param railPorts one for each GPU, where servers span a stripe */
    record Totals(int switches, int links, int servers, long serverCables, long railPorts) {}

    static PlanView of(FabricPlan plan) {
        Blueprint all = plan.blueprint();
        long drops = all.cables().stream().filter(Blueprint.Cable::toServer).count();
        return new PlanView(
                plan.id(),
                plan.name(),
                plan.revision(),
                new Totals(
                        all.design().spines().count() + all.design().leaves().count(),
                        all.cables().size() - (int) drops,
                        all.cablesByServer().size(),
                        drops,
                        all.cables().stream()
                                .filter(cable -> cable.rail() != null)
                                .count()),
                all);
    }
}
