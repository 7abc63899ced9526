package dev.weft.domain.firewall;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Selects who enters firewall rules: an admin or a driver. Each driver has its own settings below this prefix. */
@ConfigurationProperties("weft.firewall")
public record FirewallSettings(@DefaultValue("manual") String driver) {

    public FirewallKind kind() {
        return new FirewallKind(driver);
    }
}
