package dev.weft.underlay;

import dev.weft.api.Refusal;
import java.util.UUID;

/**
 * A stored blueprint.
 *
 * @param revision counts up each time that it grows
 */
public record FabricPlan(UUID id, int revision, Blueprint blueprint) {
    public String name() {
        return blueprint.design().name();
    }

    public Blueprint.Router router(String name) {
        return blueprint.switches().stream()
                .filter(router -> router.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("routing switch in the plan named", name));
    }
}
