package dev.weft.core.inventory;

import dev.weft.platform.net.SwitchName;
import java.util.Map;
import java.util.Set;

/** Tells the inventory which switches exist, so that it can refuse a node that is cabled to an unknown switch. */
public interface SwitchDirectory {

    /**
     * Reads the switches of each fabric that the site has.
     *
     * @throws dev.weft.platform.device.DeviceUnavailable if a fabric cannot be read
     */
    Map<Fabric, Set<SwitchName>> switches();
}
