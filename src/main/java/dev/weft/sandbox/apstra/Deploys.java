package dev.weft.sandbox.apstra;

import static dev.weft.sandbox.apstra.Store.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;

/**
 * Simulates the deploy of a commit to the switches. During the first half of a deploy, the counts of pending and failed
 * switches are still the previous deploy's, and only the versions show that the deploy is unfinished.
 */
final class Deploys {
    private final Store store;
    private final Racks racks;
    private final Duration deployTime;
    private long endsAt;
    private long previousVersion;
    private long failedSwitches;
    private long count;

    Deploys(Store store, Racks racks, Duration deployTime) {
        this.store = store;
        this.racks = racks;
        this.deployTime = deployTime;
        store.running.become(store.committed);
    }

    void commit() {
        advance();
        previousVersion = store.status().path("deployed_version").asLong();
        store.commit();
        count++;
        failedSwitches = racks.leaves().stream()
                .filter(leaf -> new Junos(store.committed, racks, leaf).failsToCommit())
                .count();
        endsAt = System.currentTimeMillis() + deployTime.toMillis();
    }

    long count() {
        return count;
    }

    /** Brings the switches up to date if the deploy's time is up. */
    void advance() {
        if (endsAt != 0 && System.currentTimeMillis() >= endsAt) {
            store.running.become(store.committed);
            endsAt = 0;
        }
    }

    private boolean hasNotReachedSwitches() {
        return endsAt - System.currentTimeMillis() > deployTime.toMillis() / 2;
    }

    JsonNode diffStatus() {
        advance();
        ObjectNode status = store.status().without("authors");
        boolean early = hasNotReachedSwitches();
        long reached = early ? previousVersion : status.path("deployed_version").asLong();
        return status.put("status", early ? "deploying" : "completed")
                .put("deploy_config_version", reached)
                .put("deploy_status_version", reached)
                .put("deploy_status", "success")
                .putNull("deploy_error");
    }

    JsonNode summary() {
        advance();
        ObjectNode reply = JSON.createObjectNode();
        ObjectNode blueprint = reply.putArray("items")
                .addObject()
                .put("id", "demo")
                .put("has_uncommitted_changes", store.status().has("authors"));
        blueprint
                .withObject("/deployment_status/service_config")
                .put("num_failed", endsAt == 0 ? failedSwitches : 0)
                .put("num_pending", endsAt == 0 || hasNotReachedSwitches() ? 0 : 1);
        blueprint
                .withObject("/deployment_status/drain_config")
                .put("num_failed", 0)
                .put("num_pending", 0);
        return reply;
    }
}
