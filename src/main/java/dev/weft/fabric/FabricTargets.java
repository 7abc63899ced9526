package dev.weft.fabric;

import dev.weft.sync.SyncTarget;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** One target for each fabric. One that the site lacks is never asked to hold anything. */
@Configuration(proxyBeanMethods = false)
class FabricTargets {
    private final List<FabricIntent> intents;
    private final Drivers drivers;

    FabricTargets(List<FabricIntent> intents, Drivers drivers) {
        this.intents = intents;
        this.drivers = drivers;
    }

    @Bean
    SyncTarget frontendFabric() {
        return target(Fabric.FRONTEND);
    }

    @Bean
    SyncTarget backendFabric() {
        return target(Fabric.BACKEND);
    }

    @Bean
    SyncTarget storageFabric() {
        return target(Fabric.STORAGE);
    }

    private SyncTarget target(Fabric fabric) {
        return new EthernetFabric(fabric, intents, () -> drivers.of(fabric));
    }
}
