package dev.weft.fabric;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a goal to one server's ports, and to what the VRF has on their leaves.
 *
 * @param plug its bridged port
 * @param routed its routed ports, wanted or not
 * @param tuned the leaves that must be set up for RoCE, which is checked and never changed
 */
public record Focus(Set<SwitchName> leaves, @Nullable Plug plug, Set<SwitchPort> routed, Set<SwitchName> tuned) {
    public static Focus on(Plug plug) {
        return new Focus(plug.leaves(), plug, Set.of(), Set.of());
    }
}
