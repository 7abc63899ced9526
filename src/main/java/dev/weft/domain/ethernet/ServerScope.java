package dev.weft.domain.ethernet;

import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a goal to one server's ports, and to what the VRF has on their leaves.
 *
 * @param plug its bridged port
 * @param routed its routed ports, wanted or not
 * @param tuned the leaves that must be set up for RoCE, which is checked and never changed
 */
public record ServerScope(
        Set<SwitchName> leaves, @Nullable DesiredPort desiredPort, Set<SwitchPort> routed, Set<SwitchName> tuned) {
    public static ServerScope on(DesiredPort desiredPort) {
        return new ServerScope(desiredPort.leaves(), desiredPort, Set.of(), Set.of());
    }
}
