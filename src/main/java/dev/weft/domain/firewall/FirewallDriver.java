package dev.weft.domain.firewall;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.device.Fence;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Translates a VPC's policy for one vendor's firewall. It decides nothing. */
public interface FirewallDriver {
    /** Its name as a target of syncs. */
    String TARGET = "firewall";

    /**
     * What the firewall holds otherwise than each policy says, a few words for each object. Of a closed VPC it should hold nothing.
     *
     * @throws DeviceUnavailable when a part could not be read
     */
    Map<FirewallPolicy, List<String>> differences(Collection<FirewallPolicy> policies);

    default List<String> differences(FirewallPolicy policy) {
        return requireNonNull(differences(List.of(policy)).get(policy));
    }

    /**
     * The VLANs that are not Weft's, by name, with their tags. Reading them also proves the login and the software.
     *
     * @throws DeviceUnavailable when they could not be read
     */
    Map<String, Integer> otherVlans();

    /**
     * Doing it twice does no harm.
     *
     * @throws Batch.TurnedDown when the firewall refuses
     * @throws DeviceUnavailable when it is unknown how far it got
     */
    void apply(FirewallPolicy policy, Fence fence);
}
