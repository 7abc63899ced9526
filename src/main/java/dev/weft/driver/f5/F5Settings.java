package dev.weft.driver.f5;

import dev.weft.core.driver.Driver;
import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.platform.device.Tls;
import dev.weft.platform.site.SettingChecks;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach the BIG-IP.
 *
 * @param loginProvider the authentication provider that checks the password; {@code tmos} is the device itself
 * @param logProfile the name of a security log profile in {@code /Common}, to which the listeners log what they drop
 */
@Driver(name = "f5", target = FirewallDriver.TARGET)
@ConditionalOnProperty(name = "weft.firewall.driver", havingValue = "f5")
@ConfigurationProperties(value = "weft.firewall.f5", ignoreUnknownFields = false)
record F5Settings(
        String url,
        String username,
        String password,
        @DefaultValue("tmos") String loginProvider,
        @Nullable String logProfile,
        @DefaultValue Tls tls) {
    F5Settings {
        SettingChecks.required(url, "weft.firewall.f5.url");
        SettingChecks.required(username, "weft.firewall.f5.username");
        SettingChecks.required(password, "weft.firewall.f5.password");
    }

    @Override
    public String toString() {
        return "F5Settings[" + username + "]";
    }
}
