package dev.weft.domain.baremetal;

import static dev.weft.platform.net.InvalidValue.required;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SettingChecks;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.Resource;

/**
 * The settings that every SuperNIC gets.
 *
 * @param congestionControl the congestion-control program that runs on the server for each adapter
 * @param cnpDscp the DSCP of congestion notifications, or null to keep the adapter's default
 */
public record NicProfile(
        String version,
        List<String> packages,
        String congestionControl,
        @Nullable Integer cnpDscp,
        List<Setting> settings) {
    private static final Pattern SPAN = Pattern.compile("=([0-9]+)\\.\\.([0-9]+)]");

    /** @param value a string, a boolean or a whole number */
    public record Setting(String path, JsonNode value) {
        public Setting {
            if (!required(path, "path").startsWith("/")
                    || !(required(value, path).isTextual() || value.isBoolean() || value.isIntegralNumber())) {
                throw new InvalidValue(path + " needs a leading slash, and a string, a boolean or a whole number");
            }
        }

        /**
         * Whether a value that was read back matches. DMS returns other spellings than it accepts: 1 for true, and
         * QOS_TRUST_MODE_DSCP for dscp.
         */
        public boolean isMetBy(String read) {
            String plain = read.strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("^qos_trust_mode_", "")
                    .replace(",", "");
            return plain.equalsIgnoreCase(value.asText())
                    || (value.isBoolean() && plain.equals(value.asBoolean() ? "1" : "0"));
        }

        private Stream<Setting> spelledOut() {
            Matcher span = SPAN.matcher(path);
            return span.find()
                    ? IntStream.rangeClosed(Integer.parseInt(span.group(1)), Integer.parseInt(span.group(2)))
                            .mapToObj(id -> new Setting(SPAN.matcher(path).replaceFirst("=" + id + "]"), value))
                    : Stream.of(this);
        }
    }

    public NicProfile {
        SettingChecks.required(version, "version");
        SettingChecks.required(packages, "packages");
        SettingChecks.required(congestionControl, "congestionControl");
        SettingChecks.required(settings, "settings");
        if (cnpDscp != null && (cnpDscp < 0 || cnpDscp > 63)) {
            throw new InvalidValue("cnpDscp is " + cnpDscp + "; give 0 to 63");
        }
        settings = settings.stream().flatMap(Setting::spelledOut).toList();
    }

    public static NicProfile read(Resource file) {
        try {
            return new YAMLMapper().readValue(file.getContentAsByteArray(), NicProfile.class);
        } catch (IOException e) {
            throw new InvalidValue("weft.supernics.profile cannot be read: "
                    + NestedExceptionUtils.getMostSpecificCause(e).getMessage());
        }
    }
}
