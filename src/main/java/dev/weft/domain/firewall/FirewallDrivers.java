package dev.weft.domain.firewall;

import dev.weft.platform.device.DeviceUnavailable;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds the driver for a VPC's rules. Rules that one driver wrote are never read or removed through another. */
@Component
public record FirewallDrivers(Optional<FirewallDriver> configured, FirewallSettings settings) {

    /** @throws DeviceUnavailable if the site has since been switched to another driver */
    public FirewallDriver of(FirewallKind kind) {
        return configured
                .filter(driver -> kind.equals(settings.kind()))
                .orElseThrow(() -> new DeviceUnavailable(
                        "A VPC's rules were written by the %1$s driver; set weft.firewall.driver to %1$s again"
                                .formatted(kind.asSetting())));
    }
}
