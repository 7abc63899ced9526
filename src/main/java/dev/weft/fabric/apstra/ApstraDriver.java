package dev.weft.fabric.apstra;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import dev.weft.fabric.Abilities;
import dev.weft.fabric.Change;
import dev.weft.fabric.FabricDriver;
import dev.weft.fabric.FabricObject;
import dev.weft.fabric.Jack;
import dev.weft.fabric.Observed;
import dev.weft.fabric.Scope;
import dev.weft.fabric.Survey;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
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

    /** A switch without any neighbour cannot be told from one that Apstra does not reach. */
    @Override
    public Survey survey() {
        Function<JsonNode, Jack> jack = end -> new Jack(
                end.at("/system/label").asText(""), end.at("/interface/if_name").asText(""));
        List<Survey.Sighting> cables =
                ApstraClient.JSON.list(client.get("cabling-map/lldp").path("links"), "links").stream()
                        .map(link -> new Survey.Sighting(
                                jack.apply(link.at("/endpoints/0")), jack.apply(link.at("/endpoints/1"))))
                        .toList();
        return new Survey(
                cables,
                cables.stream()
                        .flatMap(cable ->
                                Stream.of(cable.one().device(), cable.other().device()))
                        .collect(toSet()),
                true);
    }
}
