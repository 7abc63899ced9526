package dev.weft.domain.firewall;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.device.Fence;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Translates a VPC's policy for one vendor's firewall. A driver makes no decisions of its own. */
public interface FirewallDriver {
    /** The firewall's name as a reconciliation target. */
    String TARGET = "firewall";

    /**
     * Compares the firewall with each policy, and describes each object that differs in a few words. The firewall
     * should have no objects at all for a closed VPC.
     *
     * @throws DeviceUnavailable if any part could not be read
     */
    Map<FirewallPolicy, List<String>> differences(Collection<FirewallPolicy> policies);

    default List<String> differences(FirewallPolicy policy) {
        return requireNonNull(differences(List.of(policy)).get(policy));
    }

    /**
     * One object on the firewall, without the settings that are harmless.
     *
     * @param policy the name of the policy that it is named after, or an empty string
     * @param remainder the settings that {@link #differences} does not compare
     */
    record Part(String path, String policy, List<String> content, List<String> remainder) {}

    /**
     * Reads all configuration that could carry a tenant's connections, whoever wrote it.
     *
     * @throws DeviceUnavailable if any part could not be read
     */
    List<Part> parts();

    /**
     * Returns the tags of the VLANs that Weft did not create, by VLAN name. Reading them also verifies the login and
     * the firewall's software.
     *
     * @throws DeviceUnavailable if they could not be read
     */
    Map<String, Integer> otherVlans();

    /**
     * Writes the policy to the firewall. It is idempotent.
     *
     * @throws Batch.RejectedCall if the firewall rejects it
     * @throws DeviceUnavailable if it is unknown how much of it was applied
     */
    void apply(FirewallPolicy policy, Fence fence);
}
