package dev.weft.driver.ndfc;

import dev.weft.core.driver.Driver;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SettingChecks;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach the controller of the frontend fabric. Give a password or an API key.
 *
 * @param domain the login domain
 * @param aclEntries how many entries of outbound routed ACLs fit in the hardware of the smallest leaf
 */
@Driver(name = "ndfc", target = "frontend")
@ConditionalOnProperty(name = "weft.frontend.driver", havingValue = "ndfc", matchIfMissing = true)
@ConfigurationProperties(value = "weft.frontend.ndfc", ignoreUnknownFields = false)
record NdfcSettings(
        String url,
        String fabric,
        String username,
        @Nullable String password,
        @Nullable String apiKey,
        @DefaultValue("local") String domain,
        @DefaultValue("1536") int aclEntries,
        @DefaultValue Tls tls) {

    NdfcSettings {
        SettingChecks.all(
                () -> SettingChecks.required(url, "weft.frontend.ndfc.url"),
                () -> SettingChecks.required(fabric, "weft.frontend.ndfc.fabric"),
                () -> SettingChecks.required(username, "weft.frontend.ndfc.username"),
                () -> SettingChecks.required(
                        apiKey == null ? password : apiKey, "weft.frontend.ndfc.password (or api-key)"));
        if (aclEntries < 1) {
            throw new InvalidValue("weft.frontend.ndfc.acl-entries is " + aclEntries + "; give 1 or more");
        }
    }

    @Override
    public String toString() {
        return "NdfcSettings[" + fabric + "]";
    }
}
