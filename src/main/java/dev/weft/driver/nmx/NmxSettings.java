package dev.weft.driver.nmx;

import static java.util.Objects.requireNonNullElse;

import dev.weft.core.driver.Driver;
import dev.weft.domain.nvlink.NvlinkDriver;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SettingChecks;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach the NMX Controller of each NVLink domain.
 *
 * @param multicastGroups the share of a domain's 1,024 multicast groups that each tenant's partition asks for. With the
 *     default, each of a rack's 18 trays can have another tenant
 * @param timeout the timeout of one read
 */
@Driver(name = "nmx", target = NvlinkDriver.TARGET)
@ConditionalOnProperty(NmxSettings.IN_USE)
@ConfigurationProperties(value = "weft.nmx", ignoreUnknownFields = false)
record NmxSettings(
        List<Controller> domains,
        @DefaultValue Tls tls,
        @DefaultValue("56") int multicastGroups,
        @DefaultValue("10s") Duration timeout) {
    static final String IN_USE = "weft.nmx.domains[0].name";

    private static final int MULTICAST_GROUPS_OF_A_DOMAIN = 1024;

    /**
     * @param name the domain's name in the inventory
     * @param serverName the name in the controller's certificate, if that is not the host
     */
    record Controller(
            String name,
            String host,
            @DefaultValue("9370") int port,
            @Nullable String serverName) {
        Controller {
            SettingChecks.required(name, "the name of a domain in weft.nmx.domains");
            SettingChecks.required(host, "the host of " + name + " in weft.nmx.domains");
            if (host.contains("/") || !host.matches("[^:]*|.*:.*:.*")) {
                throw new InvalidValue("the host of %s is %s; give only a name or an address, and set port separately"
                        .formatted(name, InvalidValue.quote(host)));
            }
            if (port < 1 || port > 65_535) {
                throw new InvalidValue("the port of " + name + " is " + port + ", which is outside 1-65535");
            }
        }

        String authority() {
            return requireNonNullElse(serverName, host);
        }
    }

    NmxSettings {
        SettingChecks.all(
                () -> SettingChecks.distinct(domains.stream().map(Controller::name), "the NVLink domain"),
                () -> SettingChecks.distinct(
                        domains.stream().map(it -> it.host() + ":" + it.port() + " (" + it.authority() + ")"),
                        "the controller"),
                () -> {
                    if (tls.clientCertificateFile() == null) {
                        throw new InvalidValue(
                                "weft.nmx.tls.client-certificate-file is missing. NMX-C has no login, so Weft requires mutual TLS");
                    }
                },
                () -> {
                    if (multicastGroups % 4 != 0 || multicastGroups > MULTICAST_GROUPS_OF_A_DOMAIN) {
                        throw new InvalidValue("weft.nmx.multicast-groups is " + multicastGroups
                                + "; give a multiple of 4, up to 1024");
                    }
                });
    }
}
