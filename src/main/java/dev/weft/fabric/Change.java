package dev.weft.fabric;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Digest;
import org.jspecify.annotations.Nullable;

/**
 * One step from actual to wanted.
 *
 * @param wanted null to remove the object
 * @param actual null to create it
 */
public record Change(
        @Nullable FabricObject wanted, @Nullable Observed actual) {

    public FabricObject object() {
        return wanted != null ? wanted : requireNonNull(actual).object();
    }

    public boolean isRemoval() {
        return wanted == null;
    }

    public boolean isCreation() {
        return actual == null;
    }

    /** The name of the VRF or segment, by which a device rejects it. */
    public String name() {
        return object().key().name();
    }

    /** The same for as long as the same outcome is wanted, whatever the device shows meanwhile. */
    String id() {
        return Digest.of(wanted == null ? "no " + object().key() : wanted.toString())
                .substring(0, 16);
    }

    boolean is(Observed.Rollout rollout) {
        return actual != null && actual.rollout() == rollout;
    }

    public String verb() {
        return isRemoval() ? "Remove" : isCreation() ? "Create" : "Update";
    }

    public String summary() {
        return verb() + " " + object().key() + " (" + object().details() + ")";
    }
}
