package dev.weft.driver.apstra;

import dev.weft.platform.device.DeviceUnavailable;
import java.util.Set;

/** The release of the controller, without its patch level, which changes nothing that Weft uses. */
record ApstraVersion(String release) {
    private static final Set<String> SUPPORTED = Set.of("5.0", "5.1", "6.0", "6.1", "6.2");

    /** @throws DeviceUnavailable if the driver does not know that version's API */
    static ApstraVersion of(String version) {
        String release = version.replaceFirst("^([0-9]+\\.[0-9]+).*", "$1");
        if (!SUPPORTED.contains(release)) {
            throw new DeviceUnavailable("Apstra " + version + " is not supported; use 5.0, 5.1, 6.0, 6.1 or 6.2");
        }
        return new ApstraVersion(release);
    }

    /** Every release returns a network's tags, but only 6.2 accepts them in the body of a write to the network. */
    boolean takesNetworkTags() {
        return release.equals("6.2");
    }

    boolean hasSwitchingZones() {
        return release.equals("6.2");
    }
}
