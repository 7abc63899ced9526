package dev.weft.service.job;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricIntent;
import dev.weft.service.instance.RoutedIntent;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Renders a job's desired state as the current desired state of its servers' rails, whichever job they are in by now.
 * The end of one job therefore cannot undo the start of the next.
 */
@Component
record JobIntent(Jobs jobs, RoutedIntent servers) implements FabricIntent {
    @Override
    public Map<UUID, DesiredState> render(Fabric fabric, Set<UUID> subjects) {
        return fabric == Fabric.BACKEND
                ? jobs.serversOf(subjects).entrySet().stream()
                        .collect(toMap(Map.Entry::getKey, job -> servers.railsOf(job.getValue())))
                : Map.of();
    }
}
