package dev.weft.service.underlay;

import dev.weft.platform.http.Refusal;
import java.util.UUID;

/**
 * A stored fabric layout.
 *
 * @param revision increases each time that the plan grows
 */
public record FabricPlan(UUID id, int revision, FabricLayout layout) {
    public String name() {
        return layout.design().name();
    }

    public FabricLayout.Router router(String name) {
        return layout.switches().stream()
                .filter(router -> router.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("routing switch in the plan named", name));
    }
}
