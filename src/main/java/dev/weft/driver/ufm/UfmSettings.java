package dev.weft.driver.ufm;

import dev.weft.core.driver.Driver;
import dev.weft.domain.infiniband.PartitionTarget;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How to reach UFM. Give a user and password, or an access token, or a client certificate in {@code tls} alone. */
@Driver(name = "ufm", target = PartitionTarget.NAME)
@ConditionalOnProperty("weft.ufm.url")
@ConfigurationProperties(value = "weft.ufm", ignoreUnknownFields = false)
record UfmSettings(
        String url,
        @Nullable String username,
        @Nullable String password,
        @Nullable String token,
        @DefaultValue Tls tls) {
    UfmSettings {
        if ((username == null) != (password == null)
                || (token != null && password != null)
                || (token == null && password == null && tls.clientCertificateFile() == null)) {
            throw new InvalidValue("give username and password, or token, or tls.client-certificate-file");
        }
    }

    @Override
    public String toString() {
        return "UfmSettings[" + url + "]";
    }
}
