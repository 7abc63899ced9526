package dev.weft.driver.apstra;

import dev.weft.core.driver.Driver;
import dev.weft.core.driver.SiteRequirements;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SettingChecks;
import dev.weft.platform.site.Site;
import dev.weft.platform.site.SiteFinding;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
@Driver(name = "apstra", target = "frontend")
@ConditionalOnProperty(name = "weft.frontend.driver", havingValue = "apstra")
@ConfigurationProperties(value = "weft.frontend.apstra", ignoreUnknownFields = false)
record ApstraSettings(
        String url,
        String blueprint,
        String username,
        String password,
        String loopbackPool,
        @DefaultValue("1536") int filterEntries,
        @DefaultValue Tls tls)
        implements SiteRequirements {
    private static final int LOWEST_VNI = 4096;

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
    public List<SiteFinding> check(Site site) {
        return Stream.of(
                        Map.entry("l2-vnis", site.pools().l2Vnis()),
                        Map.entry("l3-vnis", site.pools().l3Vnis()))
                .filter(pool -> pool.getValue().first() < LOWEST_VNI)
                .map(pool -> SiteFinding.fatal(
                        "weft.site.pools." + pool.getKey(),
                        "Apstra takes no VNI below " + LOWEST_VNI,
                        "Start the range at " + LOWEST_VNI + " or above."))
                .toList();
    }

    @Override
    public String toString() {
        return "ApstraSettings[" + blueprint + "]";
    }
}
