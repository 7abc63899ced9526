package dev.weft.domain.infiniband;

import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.net.PKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The site's InfiniBand fabric, if it has one. */
@Component
public class InfinibandService {
    private final Optional<InfinibandDriver> driver;
    private final InfinibandSettings settings;

    InfinibandService(Optional<InfinibandDriver> driver, InfinibandSettings settings) {
        this.driver = driver;
        this.settings = settings;
    }

    public boolean isConfigured() {
        return driver.isPresent();
    }

    public Map<PKey, Partition> partitions() {
        return driver().partitions(false);
    }

    public List<PKey> storagePartitions() {
        return settings.storagePartitions();
    }

    public Topology topology() {
        return driver().topology();
    }

    InfinibandDriver driver() {
        return driver.orElseThrow(() -> new DeviceUnavailable("The site has no UFM; set weft.ufm.url"));
    }

    public Preflight preflight() {
        try {
            return Preflight.of(driver().weaknesses(), settings.hardening());
        } catch (DeviceUnavailable fault) {
            return Preflight.of(
                    List.of(new Preflight.Finding(Preflight.Code.UNREADABLE, String.valueOf(fault.getMessage()))),
                    settings.hardening());
        }
    }

    public Hardening hardening() {
        return settings.hardening();
    }
}
