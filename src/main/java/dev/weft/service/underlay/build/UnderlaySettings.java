package dev.weft.service.underlay.build;

import static dev.weft.platform.net.InvalidValue.checkBetween;

import dev.weft.domain.ethernet.SwitchUnderlay;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SettingChecks;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How an underlay is built.
 *
 * @param bgpTimeout how long a wave's BGP sessions may take to come up before the wave is rolled back
 */
@ConfigurationProperties(value = "weft.underlay", ignoreUnknownFields = false)
public record UnderlaySettings(
        @DefaultValue("3m") Duration bgpTimeout, @Nullable Telemetry telemetry) {

    /** See {@link SwitchUnderlay.Collector}. */
    public record Telemetry(
            String address,
            @DefaultValue("4317") int port,
            @DefaultValue("mgmt") String vrf,
            @Nullable String certificate,

            @DefaultValue("false") boolean insecure) {
        public Telemetry {
            SettingChecks.required(address, "weft.underlay.telemetry.address");
            checkBetween(port, "weft.underlay.telemetry.port", 1, 65_535);
            if (insecure == (certificate != null)) {
                throw new InvalidValue("weft.underlay.telemetry needs either a certificate, or insecure: true");
            }
        }
    }

    SwitchUnderlay.@Nullable Collector collector() {
        return telemetry == null
                ? null
                : new SwitchUnderlay.Collector(
                        telemetry.address(), telemetry.port(), telemetry.vrf(), telemetry.certificate(), null);
    }
}
