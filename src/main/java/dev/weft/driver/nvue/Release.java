package dev.weft.driver.nvue;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.net.InvalidValue;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A supported release of Cumulus Linux 5. Before 5.11 a switch does not report its links' state where Weft looks for it.
 *
 * @param minor the 16 of 5.16.1
 */
record Release(int minor) {
    private static final int OLDEST = 11;
    private static final int NEWEST = 18;
    private static final Pattern NUMBER = Pattern.compile("\\b([0-9]{1,2})\\.([0-9]{1,3})\\b");

    /** Empty unless the first release number in the text is a supported one. */
    static Optional<Release> parse(String text) {
        return NUMBER.matcher(text)
                .results()
                .findFirst()
                .filter(number -> number.group(1).equals("5"))
                .map(number -> new Release(Integer.parseInt(number.group(2))))
                .filter(release -> release.minor >= OLDEST && release.minor <= NEWEST);
    }

    /** Different releases report their number in three different fields of {@code GET /system}. */
    static Release of(JsonNode system) {
        String text = Stream.of("/version/product-release", "/product-release", "/build")
                .map(at -> system.at(at).asText(""))
                .collect(joining(" "))
                .strip();
        return parse(text).orElseThrow(() -> new DeviceUnavailable("its release " + unsupported(text)));
    }

    static String unsupported(String text) {
        return InvalidValue.quote(text) + " is not supported; use Cumulus Linux 5." + OLDEST + " to 5." + NEWEST;
    }

    Dialect dialect() {
        return minor < 15 ? Dialect.UP_TO_5_14 : Dialect.FROM_5_15;
    }

    /** The policer's mode in which the rate is in kilobytes a second, and the burst in kilobytes. */
    String kilobyteMode() {
        return minor < 14 ? "kbps" : "kilobytes-per-second";
    }
}
