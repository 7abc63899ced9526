package dev.weft.sandbox.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.sim.Response;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Runs deploys one after another. The reply comes at once and does not mean success; a queued deploy still shows
 * PENDING.
 */
final class Deployer {

    private final Database db;
    private final LongSupplier clock;
    private final Map<String, NdfcSimulator.Health> health = new HashMap<>();
    private Duration duration;
    private long busyUntil;
    private long count;

    Deployer(Database db, LongSupplier clock, Duration duration) {
        this.db = db;
        this.clock = clock;
        this.duration = duration;
    }

    Response deploy(Table table, JsonNode namesBySerial) {
        long now = clock.getAsLong();
        long startsAt = Math.max(now, busyUntil);
        long endsAt = startsAt + duration.toMillis();
        boolean any = false;
        for (Map.Entry<String, JsonNode> entry : namesBySerial.properties()) {
            String on = db.switchOf(entry.getKey());
            NdfcSimulator.Health state = health.getOrDefault(on, NdfcSimulator.Health.WELL);
            for (String name : entry.getValue().asText().split(",", -1)) {
                Item item = db.get(table, name);
                Link link = item.linkOn(on, now)
                        .filter(waiting -> waiting.stateAt(now).matches("PENDING|FAILED|OUT-OF-SYNC"))
                        .orElse(null);
                if (link != null && state != NdfcSimulator.Health.STALLING) {
                    any = true;
                    // NDFC compares free-form text with what the switch prints, letter by letter.
                    boolean outOfSync = !Nxos.printed(link.freeform()).equals(link.freeform());
                    boolean fails = state == NdfcSimulator.Health.FAILING;
                    Link.Deploy deploy = new Link.Deploy(startsAt, endsAt, fails, outOfSync);
                    db.put(table, item.with(on, link.pending(now, deploy)));
                }
            }
        }
        count++;
        if (!any) {
            return new Response(200, "No switches PENDING for deployment");
        }
        busyUntil = endsAt;
        return new Response(200, "{\"status\":\"\"}");
    }

    long count() {
        return count;
    }

    void setDuration(Duration next) {
        duration = next;
    }

    void setHealth(String switchName, NdfcSimulator.Health state) {
        health.put(switchName, state);
    }
}
