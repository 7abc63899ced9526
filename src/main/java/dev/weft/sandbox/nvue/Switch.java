package dev.weft.sandbox.nvue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Journal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** One switch: its applied configuration, and its revisions. */
final class Switch {
    private static final int KEPT_REVISIONS = 100;

    /**
     * @param until when the reload that is running ends
     * @param onFailure the answer to the prompt that a failed step raises; empty if none was given
     */
    private record Revision(List<JsonNode> patches, String state, String issue, long until, String onFailure) {}

    final String name;

    /** The 16 of release 5.16. */
    final int minor;

    /** Why every reload fails; empty while they succeed. */
    String reloadFault = "";

    private final Journal<ObjectNode> journal;
    private final NavigableMap<Integer, Revision> revisions = new TreeMap<>();

    Switch(String name, int minor, Journal<ObjectNode> journal) {
        this.name = name;
        this.minor = minor;
        this.journal = journal;
    }

    ObjectNode applied() {
        revisions.replaceAll((id, revision) -> {
            if (!revision.state().equals("reloading") || System.currentTimeMillis() < revision.until()) {
                return revision;
            }
            if (!reloadFault.isEmpty() && !revision.onFailure().equals("ignore_fail_yes")) {
                return new Revision(
                        List.of(), revision.onFailure().isEmpty() ? "ignore_fail" : "apply_fail", reloadFault, 0, "");
            }
            journal.put(name, merged(revision.patches()));
            return new Revision(List.of(), "applied_and_saved", "", 0, "");
        });
        return stored();
    }

    private ObjectNode stored() {
        return journal.get(name).orElseGet(Trees.JSON::createObjectNode);
    }

    private ObjectNode merged(List<JsonNode> patches) {
        ObjectNode next = stored().deepCopy();
        patches.forEach(patch -> Trees.merge(next, patch));
        return next;
    }

    /** Applies a patch that is written for 5.15, at once. */
    void byHand(JsonNode modern) {
        applied();
        journal.put(name, merged(List.of(minor < 15 ? Trees.toOldDialect(modern) : modern)));
    }

    void replace(ObjectNode configuration) {
        journal.put(name, configuration);
    }

    JsonNode open() {
        int id = revisions.isEmpty() ? 1 : revisions.lastKey() + 1;
        revisions.put(id, new Revision(new ArrayList<>(), "pending", "", 0, ""));
        revisions.remove(id - KEPT_REVISIONS);
        return Trees.JSON.createObjectNode().set(Integer.toString(id), view(Integer.toString(id)));
    }

    void patch(String id, JsonNode patch) {
        Trees.misspelt(patch, minor).ifPresent(mistake -> {
            throw new IllegalArgumentException(mistake);
        });
        pending(id).patches().add(patch);
    }

    /**
     * As on a real switch, an apply fails if it has no answer to the "are you sure" prompt, or if it changes nothing.
     */
    void apply(String id, JsonNode answers, boolean refused, Duration reload) {
        applied();
        List<JsonNode> patches = pending(id).patches();
        ObjectNode next = merged(patches);
        boolean sure = answers.path("ays").asText().equals("ays_yes");
        String issue = refused
                ? "The revision was rejected (a simulated fault)"
                : next.equals(stored())
                        ? "config apply executed with no config diff"
                        : Trees.faults(next).findFirst().orElse("");
        revisions.put(
                Integer.valueOf(id),
                new Revision(
                        patches,
                        !issue.isEmpty() ? "invalid" : sure ? "reloading" : "ays_fail",
                        issue,
                        System.currentTimeMillis() + reload.toMillis(),
                        answers.path("ignore_fail").asText()));
    }

    private Revision pending(String id) {
        Revision revision = revisions.get(Integer.valueOf(id));
        if (revision == null || !revision.state().equals("pending")) {
            throw new IllegalArgumentException("Revision " + id + " is not pending");
        }
        return revision;
    }

    JsonNode view(String id) {
        Revision revision = Optional.ofNullable(revisions.get(Integer.valueOf(id)))
                .orElseThrow(() -> new IllegalArgumentException("No revision " + id));
        ObjectNode view = Trees.JSON.createObjectNode().put("state", revision.state());
        ObjectNode issues = view.putObject("transition").putObject("issue");
        if (!revision.issue().isEmpty()) {
            issues.putObject("0")
                    .put("code", "config_invalid")
                    .put("severity", "error")
                    .put("message", revision.issue());
        }
        return view;
    }

    JsonNode views() {
        ObjectNode all = Trees.JSON.createObjectNode();
        revisions.keySet().forEach(id -> all.set(id.toString(), view(id.toString())));
        return all;
    }
}
