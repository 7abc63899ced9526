package dev.weft.driver.ironic;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.DeviceUnavailable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ironic serves a range of API versions, and behaves in each request as the version that the request names. */
final class IronicVersions {
    /** The first version in which a deploy request can specify its own deploy steps. */
    private static final int MINOR = 69;

    static final String USED = "1." + MINOR;

    private static final Pattern RANGE = Pattern.compile("1\\.([0-9]{1,4}) to 1\\.([0-9]{1,4})");

    private IronicVersions() {}

    /** @param root what Ironic answers at its base URL */
    static void requireSupported(JsonNode root) {
        JsonNode versions = root.path("default_version");
        String served = IronicDriver.JSON.present(versions, "min_version") + " to "
                + IronicDriver.JSON.present(versions, "version");
        Matcher range = RANGE.matcher(served);
        if (!range.matches() || Integer.parseInt(range.group(1)) > MINOR || Integer.parseInt(range.group(2)) < MINOR) {
            throw new DeviceUnavailable("Ironic serves the API versions " + served + ", and Weft needs " + USED
                    + ", which came with Ironic 16.2");
        }
    }
}
