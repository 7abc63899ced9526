package dev.weft.driver.apstra;

import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SettingChecks;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach the frontend fabric's blueprint.
 *
 * @param blueprint the blueprint's ID
 * @param loopbackPool the ID of the IP pool from which each routing zone takes its leaves' loopbacks
 * @param filterEntries how many input filter entries fit in the hardware of the smallest leaf
 */
@ConditionalOnProperty(name = "weft.frontend.driver", havingValue = "apstra")
@ConfigurationProperties(value = "weft.frontend.apstra", ignoreUnknownFields = false)
record ApstraSettings(
        String url,
        String blueprint,
        String username,
        String password,
        String loopbackPool,
        @DefaultValue("1536") int filterEntries,
        @DefaultValue Tls tls) {
    ApstraSettings {
        SettingChecks.all(
                () -> SettingChecks.required(url, "weft.frontend.apstra.url"),
                () -> SettingChecks.required(blueprint, "weft.frontend.apstra.blueprint"),
                () -> SettingChecks.required(username, "weft.frontend.apstra.username"),
                () -> SettingChecks.required(password, "weft.frontend.apstra.password"),
                () -> SettingChecks.required(loopbackPool, "weft.frontend.apstra.loopback-pool"));
        if (filterEntries < 1) {
            throw new InvalidValue("weft.frontend.apstra.filter-entries is " + filterEntries + "; give 1 or more");
        }
    }

    @Override
    public String toString() {
        return "ApstraSettings[" + blueprint + "]";
    }
}
