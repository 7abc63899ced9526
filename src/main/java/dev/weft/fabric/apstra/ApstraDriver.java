package dev.weft.fabric.apstra;

import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import dev.weft.fabric.Abilities;
import dev.weft.fabric.Change;
import dev.weft.fabric.FabricDriver;
import dev.weft.fabric.FabricObject;
import dev.weft.fabric.Observed;
import dev.weft.fabric.Scope;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Drives one blueprint. It reads the staged copy, and trusts that only while it is what has been committed and deployed. */
@Component
@ConditionalOnProperty(name = "weft.frontend.driver", havingValue = "apstra")
final class ApstraDriver implements FabricDriver {
    private final ApstraClient client;
    private final Staging staging;

    ApstraDriver(ApstraSettings settings) {
        this.client = new ApstraClient(settings);
        this.staging = new Staging(client);
    }

    @Override
    public Abilities abilities() {
        return new Abilities("Apstra", Set.of());
    }

    /** The hold comes last, so that it also covers what was staged during the reading. */
    @Override
    public List<Observed> observe(Scope scope) {
        return ApstraClient.JSON.checked(() -> {
            List<FabricObject> staged =
                    new ApstraReader(client, Blueprint.read(client, new Graph(client)), scope).observe();
            return Stream.concat(staged.stream().map(Observed::settled), staging.hold().stream())
                    .toList();
        });
    }

    @Override
    public List<Rejection> apply(List<Change> changes, Fence fence) {
        staging.requireOwn();
        return new ApstraWriter(client, fence, changes).run();
    }

    @Override
    public void resume(Fence fence) {
        staging.commit(fence);
    }

    @Override
    public Set<String> vrfs() {
        return Blueprint.zones(client).keySet();
    }
}
