package dev.weft.core.isolation;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something that a device holds and should not, or lacks. Stored as JSON.
 *
 * @param system the fabric, the UFM or the firewall, by its name as a target
 * @param device the switch; the system again for what that holds as a whole
 * @param tenants the one whose network it is, and then whoever gains a way in; none if it concerns all
 * @param remedy the resource whose sync puts it right; absent if only a person can
 */
public record Finding(
        Kind kind,
        String system,
        String device,
        String object,
        List<String> tenants,
        String detail,
        @Nullable UUID remedy) {
    public enum Kind {
        STRAY_PORT("A port that does not belong there is in a network"),
        OPEN_PORT("A port passes networks that it was not given"),
        STRAY_NETWORK("A server's port is in a network that is not its own"),
        ROUTE_LEAK("Routes pass between networks that are not peered"),
        STRAY_LINK("A network has a link that was not asked for"),
        SHARED_VNI("A network shares its identifier with another"),
        MISPLACED_SEGMENT("A subnet is routed together with a network that it does not belong to"),
        FOREIGN_CONFIGURATION("A network's routing has been changed by hand"),
        OPEN_JOB("A job's port passes RoCE traffic of other nodes than the job's"),
        STRAY_GUID("An InfiniBand port is in a partition where it does not belong"),
        UNSAFE_FABRIC("The InfiniBand fabric does not enforce its partitions"),
        FIREWALL_DIFFERS("The firewall does not hold the approved rules"),
        /** A difference from what is wanted, which by itself lets no stranger in. */
        DRIFT("The network is not as it was asked for");

        private final String forTenants;

        Kind(String forTenants) {
            this.forTenants = forTenants;
        }

        /** It names no device and no other tenant. */
        public String forTenants() {
            return forTenants;
        }
    }

    public boolean breachesIsolation() {
        return kind != Kind.DRIFT;
    }

    public boolean concerns(String tenant) {
        return tenants.isEmpty() || tenants.contains(tenant);
    }

    /** The same for as long as the same thing is wrong in the same place. */
    public String identity() {
        return String.join(" ", kind.name(), system, device, object);
    }
}
