package dev.weft.assurance.drift;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.sync.SyncFreeze;
import dev.weft.core.sync.SyncRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** While repairs are frozen, holds back those that have been started already, whether they are retried or still trying. */
@Component
record RepairFreeze(SweepLog log, JdbcClient db) implements SyncFreeze {
    @Override
    public Map<SyncRequest, String> frozenAmong(List<SyncRequest> requests) {
        String reason = log.latest().frozen();
        if (reason == null) {
            return Map.of();
        }
        // The check for a fight writes nothing, and must see the reason for which it last stopped the repair.
        Set<Long> repairs =
                db.sql("""
                SELECT generation FROM sync_request JOIN operation o ON o.id = operation_id
                WHERE o.kind = 'REPAIR_DRIFT' AND target <> ?""").param(RepairLoopGuard.NAME).query(Long.class).set();
        return requests.stream()
                .filter(request -> repairs.contains(request.generation()))
                .collect(toMap(request -> request, request -> "Repairs are frozen: " + reason));
    }
}
