package dev.weft.domain.ethernet;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.driver.DriverRegistry;
import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.SwitchDirectory;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.SwitchName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The driver of each fabric that the site has. */
@Component
public class FabricDrivers implements SwitchDirectory {
    private final Map<Fabric, FabricDriver> drivers;

    FabricDrivers(List<FabricDriver> configured) {
        drivers = configured.stream().collect(toMap(FabricDriver::fabric, driver -> driver));
        if (!has(Fabric.FRONTEND)) {
            throw new InvalidValue("weft.frontend.driver must be one of "
                    + String.join(", ", DriverRegistry.namesFor(Fabric.FRONTEND.target())));
        }
    }

    public boolean has(Fabric fabric) {
        return drivers.containsKey(fabric);
    }

    public FabricDriver of(Fabric fabric) {
        FabricDriver driver = drivers.get(fabric);
        if (driver == null) {
            throw new DeviceUnavailable(missing(fabric));
        }
        return driver;
    }

    /** Like {@link #of}, for API requests: it refuses the request if the site does not have the fabric. */
    public FabricDriver required(Fabric fabric) {
        if (!has(fabric)) {
            throw new Refusal(Problem.NOT_CONFIGURED, missing(fabric));
        }
        return of(fabric);
    }

    @Override
    public Map<Fabric, Set<SwitchName>> switches() {
        return drivers.values().stream()
                .collect(toMap(
                        FabricDriver::fabric,
                        driver -> Set.copyOf(driver.preflight().switches())));
    }

    private static String missing(Fabric fabric) {
        return "The site has no " + fabric.target() + " fabric; set weft." + fabric.target() + ".nvue";
    }
}
