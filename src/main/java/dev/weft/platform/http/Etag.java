package dev.weft.platform.http;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The version of a resource, derived from its content, for {@code ETag} and {@code If-Match}. */
public record Etag(String value) {

    public static Etag of(Record content) {
        return new Etag('"' + Digest.of(content.toString()).substring(0, 16) + '"');
    }

    /** Refuses a change that was based on another version. */
    public void check(@Nullable String ifMatch) {
        if (ifMatch != null
                && Arrays.stream(ifMatch.split(","))
                        .map(String::strip)
                        .noneMatch(tag -> tag.equals("*") || tag.equals(value))) {
            throw new Refusal(
                    Problem.PRECONDITION_FAILED,
                    "If-Match",
                    "the resource has changed since it was read, and is now at " + value + "; read it again");
        }
    }
}
