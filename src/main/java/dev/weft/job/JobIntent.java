package dev.weft.job;

import static java.util.stream.Collectors.toMap;

import dev.weft.fabric.Fabric;
import dev.weft.fabric.FabricIntent;
import dev.weft.fabric.Goal;
import dev.weft.metal.RoutedIntent;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** A job's goal is whatever its servers' rails want by now, so the end of one job cannot undo the start of the next. */
@Component
record JobIntent(Jobs jobs, RoutedIntent servers) implements FabricIntent {
    @Override
    public Map<UUID, Goal> render(Fabric fabric, Set<UUID> subjects) {
        return fabric == Fabric.BACKEND
                ? jobs.serversOf(subjects).entrySet().stream()
                        .collect(toMap(Map.Entry::getKey, job -> servers.railsOf(job.getValue())))
                : Map.of();
    }
}
