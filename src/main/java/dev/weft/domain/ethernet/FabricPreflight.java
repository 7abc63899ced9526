package dev.weft.domain.ethernet;

import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.site.Site;
import dev.weft.platform.site.SiteFinding;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Checks whether a fabric meets its driver's prerequisites. It only reads, and it caches what it has read. Each call
 * throws {@code DeviceUnavailable} when it cannot read.
 */
public interface FabricPreflight {
    Set<SwitchName> switches();

    boolean hasPort(SwitchPort port);

    /** Returns every segment, including those that are in no VRF. A switch that cannot be read is left out. */
    List<FabricObject.Segment> segments();

    default List<SiteFinding> checkFabric() {
        return List.of();
    }

    /** @param hasServers whether any server's frontend port is on this switch */
    List<SiteFinding> checkSwitch(SwitchName name, Site site, boolean hasServers);

    /**
     * Returns the reason, if any, why a server cannot be connected through these frontend ports. The ports must all
     * exist.
     */
    Optional<String> obstacleTo(Uplink uplink);
}
