package dev.weft.fabric;

import dev.weft.sync.SyncTarget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** One target for each fabric. One that the site lacks is never asked to hold anything. */
@Configuration(proxyBeanMethods = false)
class FabricTargets {
    private final List<FabricIntent> intents;
    private final Drivers drivers;
    private final TransactionTemplate snapshot;

    FabricTargets(List<FabricIntent> intents, Drivers drivers, PlatformTransactionManager transactions) {
        this.snapshot = new TransactionTemplate(transactions);
        snapshot.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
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
        return new EthernetFabric(fabric, this::render, () -> drivers.of(fabric));
    }

    private Map<UUID, Goal> render(Fabric fabric, Set<UUID> subjects) {
        Map<UUID, Goal> goals = new HashMap<>();
        snapshot.executeWithoutResult(
                transaction -> intents.forEach(intent -> goals.putAll(intent.render(fabric, subjects))));
        return goals;
    }
}
