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
 * One look at whether a fabric has what its driver needs. It only reads, and keeps what it has read. Each call throws
 * {@code DeviceUnavailable} when it cannot read.
 */
public interface FabricPreflight {
    Set<SwitchName> switches();

    boolean hasPort(SwitchPort port);

    /** Every segment, also one that is in no VRF. A switch that cannot be read is left out. */
    List<FabricObject.Segment> segments();

    default List<SiteFinding> checkFabric() {
        return List.of();
    }

    /** @param hasServers whether servers' frontend ports are on it */
    List<SiteFinding> checkSwitch(SwitchName name, Site site, boolean hasServers);

    /** Why a server cannot be connected by these frontend ports, all of which exist. */
    Optional<String> obstacleTo(Uplink uplink);
}
