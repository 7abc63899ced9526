package dev.weft.fabric.apstra;

import static dev.weft.fabric.apstra.ApstraClient.JSON;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.api.Correlation;
import dev.weft.device.Batch;
import dev.weft.device.DeviceJson;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Fence;
import dev.weft.fabric.FabricObject.Hold;
import dev.weft.fabric.Observed;
import dev.weft.fabric.Observed.Rollout;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The blueprint's one staging area. A commit ships everyone's staged work, so Weft writes and commits only while all of
 * that is its own. It never reverts: its own mistakes are undone by deleting them.
 */
record Staging(ApstraClient client) {
    /** What keeps the staged blueprint, which is all that plain reads show, from being what the switches run. */
    Optional<Observed> hold() {
        boolean staged = versionIfStaged().isPresent();
        Optional<String> stranger = stranger(staged);
        if (stranger.isPresent()) {
            return held(Rollout.FAILED, stranger.get());
        }
        if (staged) {
            return held(Rollout.STAGED, "not yet committed " + buildErrors().values());
        }
        JsonNode switches = client.summary().at("/deployment_status/service_config");
        if (Integer.parseInt(JSON.present(switches, "num_pending")) > 0) {
            return held(Rollout.DEPLOYING, "being deployed");
        }
        int failed = switches.path("num_failed").asInt();
        return failed > 0
                ? held(Rollout.STAGED, "committed, and the deploy has failed on " + failed + " switches")
                : Optional.empty();
    }

    private static Optional<Observed> held(Rollout rollout, String why) {
        return Optional.of(new Observed(new Hold(null), rollout, why));
    }

    void requireOwn() {
        stranger(versionIfStaged().isPresent()).ifPresent(why -> {
            throw new DeviceUnavailable("The blueprint is " + why);
        });
    }

    /**
     * The version is read before its authors are, so that it cannot hold a write which the check has missed.
     *
     * @return the build errors that kept it from being committed, by the ID of the object at fault
     */
    Map<String, String> commit(Fence fence) {
        Optional<Long> version = versionIfStaged();
        requireOwn();
        Map<String, String> errors = version.isEmpty() ? Map.of() : buildErrors();
        if (version.isPresent() && errors.isEmpty()) {
            try {
                client.write(
                        "PUT",
                        "deploy",
                        DeviceJson.object()
                                .put("version", version.get())
                                .put("description", "Weft " + Correlation.current()),
                        fence);
            } catch (Batch.TurnedDown refused) {
                throw new DeviceUnavailable("The commit was refused: " + refused.getMessage(), refused);
            }
            JsonNode result = client.get("deploy");
            if (result.path("state").asText().equals("failure")) {
                throw new DeviceUnavailable("The commit failed: " + result.path("error"));
            }
        }
        return errors;
    }

    private Optional<Long> versionIfStaged() {
        JsonNode status = client.get("diff-status");
        long staged = Long.parseLong(JSON.present(status, "staging_version"));
        return staged == Long.parseLong(JSON.present(status, "deployed_version"))
                ? Optional.empty()
                : Optional.of(staged);
    }

    /** Staged work whose author the tasks do not show counts as somebody else's. */
    private Optional<String> stranger(boolean staged) {
        String self = client.settings().username();
        JsonNode lock = client.get("lock-status");
        if (!JSON.present(lock, "lock_status").equals("unlocked")
                && !lock.path("username").asText().equals(self)) {
            return Optional.of("locked by " + lock.path("username").asText("another user")
                    + ", who must commit, revert or unlock it");
        }
        if (!staged) {
            return Optional.empty();
        }
        Set<String> authors = JSON.list(client.get("tasks").path("items"), "tasks").stream()
                .filter(task -> !task.path("status").asText().equals("failed"))
                .sorted(Comparator.comparing((JsonNode task) -> JSON.present(task, "created_at"))
                        .reversed())
                .takeWhile(task -> !task.at("/request_data/url").asText().matches(".*/(deploy|revert)(\\?.*)?"))
                .map(task -> task.path("user_name").asText("an unknown user"))
                .collect(toCollection(TreeSet::new));
        boolean own = authors.remove(self) && authors.isEmpty();
        return own
                ? Optional.empty()
                : Optional.of("holding uncommitted changes of "
                        + (authors.isEmpty() ? "an unknown user" : String.join(", ", authors))
                        + ", who must commit or revert them");
    }

    private Map<String, String> buildErrors() {
        Map<String, String> errors = new TreeMap<>();
        JsonNode reply = client.get("errors");
        Stream.of("nodes", "relationships")
                .forEach(kind -> reply.path(kind)
                        .forEachEntry((id, list) -> list.valueStream()
                                .filter(error ->
                                        !error.path("severity").asText().equals("warning"))
                                .forEach(error ->
                                        errors.put(id, error.path("message").asText()))));
        return errors;
    }
}
