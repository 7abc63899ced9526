package dev.weft.domain.nvlink;

import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fanout;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Reaches the controllers of several domains at once, so that one that fails affects only its own domain. */
@Component
final class NvlinkControllers implements AutoCloseable {
    private static final int MOST_AT_ONCE = 16;

    /** @param faults why each of the other domains could not be read, by name */
    record Readings(Map<String, ObservedDomain> domains, Map<String, String> faults) {}

    private final Optional<NvlinkDriver> driver;
    private final Fanout threads = new Fanout("nvlink", MOST_AT_ONCE);

    NvlinkControllers(Optional<NvlinkDriver> driver) {
        this.driver = driver;
    }

    /** The domains that have a controller. */
    Set<String> managed() {
        return driver.map(NvlinkDriver::domains).orElse(Set.of());
    }

    NvlinkDriver driver() {
        return driver.orElseThrow();
    }

    /** Reads those of the domains that have a controller. */
    Readings read(Collection<String> names) {
        Map<String, ObservedDomain> domains = new ConcurrentHashMap<>();
        Map<String, String> faults = forEach(
                names.stream().filter(managed()::contains).toList(), name -> domains.put(name, driver().observe(name)));
        return new Readings(domains, faults);
    }

    /** Returns why the work failed, for each domain whose controller was unavailable. */
    Map<String, String> forEach(Collection<String> names, Consumer<String> work) {
        Map<String, String> faults = new ConcurrentSkipListMap<>();
        threads.map(names, name -> {
            try {
                work.accept(name);
            } catch (DeviceUnavailable fault) {
                faults.put(name, String.valueOf(fault.getMessage()));
            }
            return name;
        });
        return faults;
    }

    @Override
    public void close() {
        threads.close();
    }
}
