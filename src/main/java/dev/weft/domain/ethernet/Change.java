package dev.weft.domain.ethernet;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.http.Digest;
import org.jspecify.annotations.Nullable;

/**
 * The creation, update or removal that brings one object from its observed state to its desired state.
 *
 * @param wanted the desired object, or null to remove it
 * @param actual the observed object, or null to create it
 * @param definition if the desired object is a placement, the VRF or segment that it puts on its switch
 */
public record Change(
        @Nullable FabricObject wanted,
        @Nullable ObservedObject actual,
        @Nullable FabricObject definition) {
    public Change(@Nullable FabricObject wanted, @Nullable ObservedObject actual) {
        this(wanted, actual, null);
    }

    public FabricObject object() {
        return wanted != null ? wanted : requireNonNull(actual).object();
    }

    public boolean isRemoval() {
        return wanted == null;
    }

    public boolean isCreation() {
        return actual == null;
    }

    /** Returns the name of the VRF, segment or port. A device's rejection identifies the change by this name. */
    public String name() {
        return object().key().name();
    }

    /**
     * Returns an ID that depends only on the desired outcome, so that it stays the same while the device's state
     * changes.
     */
    String id() {
        return Digest.of(wanted == null ? "no " + object().key() : wanted.toString())
                .substring(0, 16);
    }

    boolean is(ObservedObject.Rollout rollout) {
        return actual != null && actual.rollout() == rollout;
    }

    public String verb() {
        return isRemoval() ? "Remove" : isCreation() ? "Create" : "Update";
    }

    public String summary() {
        return verb() + " " + object().key() + " (" + object().details() + ")";
    }

    String summaryForTenant() {
        String what =
                switch (object().key().kind()) {
                    case VRF, REMNANT -> "the VPC's private network";
                    case VRF_PLACEMENT ->
                        object() instanceof FabricObject.VrfPlacement placement
                                        && placement.handoffs().isEmpty()
                                ? "the VPC's routing near its servers"
                                : "the VPC's link to the firewall, and its routes there";
                    case SEGMENT, SHARED_SEGMENT ->
                        object() instanceof FabricObject.Segment segment && segment.gateway() != null
                                ? (FabricObject.Segment.isManagement(segment.name()) ? "management subnet " : "subnet ")
                                        + segment.gateway().network()
                                : "a spare subnet";
                    case SEGMENT_PLACEMENT -> "the gateways and ACLs";
                    case PORT, ROUTED_PORT, PORT_USE, TUNING, HOLD -> "the servers' network ports";
                };
        return verb() + " " + what;
    }
}
