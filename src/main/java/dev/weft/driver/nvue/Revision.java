package dev.weft.driver.nvue;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A revision as a switch reports it. */
record Revision(String id, JsonNode reply) {
    /** IDs are growing numbers, sent as strings. Named revisions, such as "applied", come before them all. */
    static final Comparator<Revision> BY_AGE =
            Comparator.comparingLong(revision -> revision.id.matches("[0-9]{1,18}") ? Long.parseLong(revision.id) : -1);

    private static final Pattern FAILED = Pattern.compile(
            "invalid|(ays|confirm|apply)_fail|(ays|confirm|ignore_fail)_no|(verify|ready|apply)_error|failed|error");
    private static final Pattern AT_REST =
            Pattern.compile("inactive|applied(_and_saved)?|auto_save|save|(auto_)?saving|saved|" + FAILED);
    private static final Pattern UNJUDGED = Pattern.compile("pending|apply|checking|checked|verifying");

    String state() {
        return reply.path("state").asText("inactive");
    }

    boolean isSubmitted() {
        return !state().matches("pending|detached");
    }

    /** An unknown state counts as running. */
    boolean isAtRest() {
        return AT_REST.matcher(state()).matches();
    }

    boolean isJudged() {
        return !UNJUDGED.matcher(state()).matches();
    }

    boolean isInvalid() {
        return state().equals("invalid");
    }

    /**
     * An issue with the severity "error" means failure in any state after validation. A revision that changes nothing
     * is reported like a failure, but is not one.
     */
    Optional<String> failure() {
        JsonNode issues = reply.at("/transition/issue");
        String text = issues.valueStream()
                .map(issue -> issue.path("message").asText())
                .collect(joining("; "));
        boolean failed = FAILED.matcher(state()).matches()
                || (isJudged() && issues.findValuesAsText("severity").contains("error"));
        return failed && !text.toLowerCase(Locale.ROOT).contains("no config diff")
                ? Optional.of("revision " + id + " ended as " + state() + ": " + text)
                : Optional.empty();
    }
}
