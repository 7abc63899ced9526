package dev.weft.fabric.ndfc;

import dev.weft.device.Tls;
import dev.weft.site.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach the controller of the frontend fabric. Give a password or an API key.
 *
 * @param domain the login domain
 */
@ConditionalOnProperty(name = "weft.frontend.driver", havingValue = "ndfc", matchIfMissing = true)
@ConfigurationProperties(value = "weft.frontend.ndfc", ignoreUnknownFields = false)
record NdfcSettings(
        String url,
        String fabric,
        String username,
        @Nullable String password,
        @Nullable String apiKey,
        @DefaultValue("local") String domain,
        @DefaultValue Tls tls) {

    NdfcSettings {
        Settings.required(url, "weft.frontend.ndfc.url");
        Settings.required(fabric, "weft.frontend.ndfc.fabric");
        Settings.required(username, "weft.frontend.ndfc.username");
        Settings.required(apiKey == null ? password : apiKey, "weft.frontend.ndfc.password (or api-key)");
    }

    @Override
    public String toString() {
        return "NdfcSettings[" + fabric + "]";
    }
}
