package dev.weft.driver.ufm;

import static dev.weft.driver.ufm.UfmClient.JSON;

import dev.weft.platform.device.DeviceUnavailable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The releases of UFM that the driver supports. No difference between them is known in the calls that it makes. */
final class UfmVersion {
    private static final Pattern RELEASE_6 = Pattern.compile("6\\.([0-9]{1,4})([.-].*)?");
    /** Earlier releases do not show whether the default partition lets all ports reach each other. */
    private static final int OLDEST_MINOR = 19;

    private UfmVersion() {}

    static void requireSupported(UfmClient client) {
        String version = JSON.present(client.get("app/ufm_version", ""), "ufm_release_version");
        Matcher release = RELEASE_6.matcher(version);
        if (!release.matches() || Integer.parseInt(release.group(1)) < OLDEST_MINOR) {
            throw new DeviceUnavailable("UFM runs version " + version + ", and Weft supports 6." + OLDEST_MINOR
                    + " and later 6.x releases");
        }
    }
}
