package dev.weft.driver.netq;

import dev.weft.platform.device.Tls;
import dev.weft.platform.site.SettingChecks;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach NetQ.
 *
 * @param url the base URL including the API's prefix, such as https://netq.example.net/api/netq
 * @param premises the name of the NetQ premises to read; needed only if NetQ has several
 */
@ConfigurationProperties(value = "weft.netq-api", ignoreUnknownFields = false)
@ConditionalOnProperty("weft.netq-api.url")
record NetqApiSettings(
        String url,
        String username,
        String password,
        @Nullable String premises,
        @DefaultValue Tls tls) {
    NetqApiSettings {
        SettingChecks.required(username, "weft.netq-api.username");
        SettingChecks.required(password, "weft.netq-api.password");
    }

    @Override
    public String toString() {
        return "NetqApiSettings[" + url + "]";
    }
}
