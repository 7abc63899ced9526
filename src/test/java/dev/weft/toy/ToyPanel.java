package dev.weft.toy;

import dev.weft.core.isolation.NodeAttachment;
import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncCommand;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.platform.database.StartupTask;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A patch panel that connects each node to at most one tenant, as a target of syncs. */
@Component
@ConditionalOnProperty(name = "weft.firewall.driver", havingValue = "toy")
class ToyPanel extends StartupTask implements SyncTarget, NodeAttachment {
    static final String NAME = "panel";

    /** The tenant is null for a node that is to be disconnected. */
    record Patch(UUID instance, String node, String tenant) {

        String summary() {
            return tenant == null ? "Unpatch " + node : "Patch " + node + " to " + tenant;
        }
    }

    /** The device itself: the tenant to which each node is patched. */
    final Map<String, String> patched = new ConcurrentHashMap<>();

    volatile boolean down;
    private final JdbcClient db;

    ToyPanel(JdbcClient db) {
        super(-3);
        this.db = db;
    }

    @Override
    protected void prepare() {
        db.sql("CREATE TABLE toy_patch (instance uuid PRIMARY KEY)").update();
        db.sql("CREATE TABLE toy_colour (tenant text PRIMARY KEY)").update();
    }

    Map<String, String> read() {
        if (down) {
            throw new DeviceUnavailable("The panel does not answer");
        }
        return Map.copyOf(patched);
    }

    List<Patch> wanted() {
        return db.sql("""
                SELECT id AS instance, node, CASE WHEN id IN (SELECT instance FROM toy_patch) THEN tenant END AS tenant
                FROM instance WHERE holds_node""").query(Patch.class).list();
    }

    private List<Patch> changes(List<Patch> wanted, Set<UUID> subjects) {
        Map<String, String> seen = read();
        return wanted.stream()
                .filter(patch ->
                        subjects.contains(patch.instance()) && !Objects.equals(seen.get(patch.node()), patch.tenant()))
                .toList();
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        fence.beforeWrite();
        changes(wanted(), SyncRequest.subjects(requests))
                .forEach(patch -> patched.compute(patch.node(), (node, old) -> patch.tenant()));
        return SyncRequest.answer(requests, request -> new Progress.Sent(Set.of()));
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return SyncRequest.answer(
                requests,
                request -> changes(wanted(), Set.of(request.subject())).isEmpty()
                        ? new Progress.Done()
                        : new Progress.MoreToSend());
    }

    @Override
    public Preview preview(Set<UUID> subjects) {
        List<Patch> wanted = wanted();
        return seesDevices -> changes(wanted, subjects).stream().map(Patch::summary);
    }

    @Override
    public String target() {
        return NAME;
    }

    @Override
    public void reserveFor(String tenant) {
        db.sql("INSERT INTO toy_colour VALUES (?) ON CONFLICT DO NOTHING")
                .param(tenant)
                .update();
    }

    @Override
    public SyncCommand attach(UUID instanceId) {
        db.sql("INSERT INTO toy_patch VALUES (?) ON CONFLICT DO NOTHING")
                .param(instanceId)
                .update();
        return new SyncCommand(NAME, instanceId, false);
    }

    @Override
    public SyncCommand detach(UUID instanceId) {
        db.sql("DELETE FROM toy_patch WHERE instance = ?").param(instanceId).update();
        return new SyncCommand(NAME, instanceId, true);
    }
}
