package dev.weft.driver.ndfc;

import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.DeviceUnavailable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A supported release of NDFC 12. Nexus Dashboard 4 reports itself as 12.4 or later. */
record NdfcVersion(int minor) {
    private static final Pattern SUPPORTED = Pattern.compile("12\\.([1-9][0-9]?)(\\..*)?");

    static NdfcVersion read(NdfcClient client) {
        String version = NdfcJson.present(client.get(client.api("about/version")), "version");
        Matcher supported = SUPPORTED.matcher(version);
        if (!supported.matches()) {
            throw new DeviceUnavailable("NDFC reports version " + DeviceText.shorten(version)
                    + ". Weft supports 12.1 and the later releases of 12, which include Nexus Dashboard 4.1 and 4.2");
        }
        return new NdfcVersion(Integer.parseInt(supported.group(1)));
    }

    /** Cisco's Ansible modules create objects one at a time before 12.2. */
    boolean createsInBulk() {
        return minor >= 2;
    }
}
