package dev.weft.driver.apstra;

import dev.weft.platform.device.Batch;
import dev.weft.platform.net.SwitchName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The configuration that Apstra renders for each leaf from the staged blueprint. A leaf is read when first needed. */
final class RenderedConfigs {
    private final ApstraClient client;
    private final Graph graph;
    private final Map<SwitchName, Optional<JunosConfig>> read = new HashMap<>();

    RenderedConfigs(ApstraClient client, Graph graph) {
        this.client = client;
        this.graph = graph;
    }

    /** @throws Batch.RejectedCall if the leaf's configuration is missing, is not Junos or cannot be interpreted */
    JunosConfig of(SwitchName leaf) {
        JunosConfig config = read.computeIfAbsent(
                        leaf, it -> client.renderedConfig(graph.systemOf(it)).map(JunosConfig::new))
                .orElseThrow(() -> new Batch.RejectedCall(
                        false, "Apstra renders no configuration for " + leaf + "; see the blueprint's build errors"));
        if (!config.isJunos()) {
            throw new Batch.RejectedCall(
                    false, leaf + " does not run Junos, and Weft can filter traffic only on leaves that do");
        }
        config.doubtfulCommand().ifPresent(command -> {
            throw new Batch.RejectedCall(
                    false,
                    "a configlet on " + leaf + " has the command '" + command
                            + "', which may change Weft's filters; use only set and delete there");
        });
        return config;
    }

    /** Starts a new count of the hardware entries that the leaves' filters use. */
    FilterMemory memory() {
        return new FilterMemory(client.settings().filterEntries());
    }

    void forget() {
        read.clear();
    }
}
