package dev.weft.driver.ironic;

import dev.weft.core.driver.Driver;
import dev.weft.domain.baremetal.MetalDriver;
import dev.weft.platform.device.Tls;
import dev.weft.platform.site.SettingChecks;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How to reach a standalone Ironic, with HTTP basic authentication. */
@Driver(name = "ironic", target = MetalDriver.TARGET)
@ConditionalOnProperty("weft.ironic.url")
@ConfigurationProperties(value = "weft.ironic", ignoreUnknownFields = false)
record IronicSettings(
        String url,
        String username,
        String password,
        @DefaultValue Tls tls) {
    IronicSettings {
        SettingChecks.all(
                () -> SettingChecks.required(username, "weft.ironic.username"),
                () -> SettingChecks.required(password, "weft.ironic.password"));
    }

    @Override
    public String toString() {
        return "IronicSettings[" + url + "]";
    }
}
