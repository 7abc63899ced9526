package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.Blueprint.idOf;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.Fence;

/**
 * Stages configlets. After each write it updates the blueprint snapshot and discards the cached rendered
 * configurations.
 */
record ConfigletWriter(ApstraClient client, Blueprint blueprint, RenderedConfigs renderings, Fence fence) {
    void put(Configlet configlet) {
        JsonNode held = blueprint.configlets().get(configlet.label());
        if (held == null || !configlet.isHeldAs(held)) {
            blueprint.configlets().put(configlet.label(), client.store("configlets", held, configlet.body(), fence));
            renderings.forget();
        }
    }

    void delete(String label) {
        JsonNode held = blueprint.configlets().get(label);
        if (held != null) {
            client.write("DELETE", "configlets/" + idOf(held), null, fence);
            blueprint.configlets().remove(label);
            renderings.forget();
        }
    }
}
