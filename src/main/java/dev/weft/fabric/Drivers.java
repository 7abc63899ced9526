package dev.weft.fabric;

import static java.util.stream.Collectors.toMap;

import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import dev.weft.device.DeviceUnavailable;
import dev.weft.net.InvalidValue;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The driver of each fabric that the site has. */
@Component
public class Drivers {
    private final Map<Fabric, FabricDriver> drivers;

    Drivers(List<FabricDriver> configured) {
        drivers = configured.stream().collect(toMap(FabricDriver::fabric, driver -> driver));
        if (!has(Fabric.FRONTEND)) {
            throw new InvalidValue("weft.frontend.driver is none of ndfc, nvue and apstra");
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

    /** For a request, which is refused on a site without the fabric. */
    public FabricDriver required(Fabric fabric) {
        if (!has(fabric)) {
            throw new Refusal(Problem.NOT_CONFIGURED, missing(fabric));
        }
        return of(fabric);
    }

    private static String missing(Fabric fabric) {
        return "The site has no " + fabric.target() + " fabric; set weft." + fabric.target() + ".nvue";
    }
}
