package dev.weft.assurance.recovery;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.isolation.IsolationDomains;
import dev.weft.core.isolation.Orphan;
import dev.weft.core.isolation.OrphanScan;
import dev.weft.core.pool.PoolValue;
import dev.weft.core.pool.Pools;
import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.database.Row;
import dev.weft.platform.database.StartupTask;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.security.Actor;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.service.ethernet.FabricOrphanScan;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Scans every device for orphans after the database has started or been restored, which changes its epoch. A device
 * that has orphans is scanned again every minute. The API and the tables call this scan the census.
 */
@Service
public class OrphanScanService extends StartupTask {
    private static final Logger LOG = LoggerFactory.getLogger(OrphanScanService.class);

    /** @param current whether the device has been scanned since the database last started or was restored */
    public record Report(
            String device, boolean current, @Nullable String failure, List<Held> strays) {}

    public record Held(String what, String heldBy) {}

    private final List<OrphanScan> all;
    private final JdbcClient db;
    private final Pools pools;
    private final AuditTrail audit;
    private final TransactionTemplate transactions;

    OrphanScanService(
            IsolationDomains domains,
            List<OrphanScan> others,
            JdbcClient db,
            Pools pools,
            AuditTrail audit,
            TransactionTemplate transactions) {
        super(-1);
        this.all = Stream.concat(
                        domains.all().stream().flatMap(domain -> domain.orphanScans().stream()), others.stream())
                .toList();
        this.db = db;
        this.pools = pools;
        this.audit = audit;
        this.transactions = transactions;
    }

    public List<Report> reports(Caller caller) {
        caller.require(Permission.SEE_DEVICES);
        Row.Reader<Report> report = row -> new Report(
                row.text("device"),
                row.flag("current"),
                row.textOrNull("failure"),
                db.sql("SELECT what, held_by FROM stray WHERE device = ? ORDER BY seq")
                        .param(row.text("device"))
                        .query(Held.class)
                        .list());
        return db.sql("SELECT *, epoch = database_epoch() AS current FROM census ORDER BY device")
                .query(report)
                .list();
    }

    /**
     * Whether the database may be missing changes that the devices have, as it does after a restore. A pre-created
     * network that has been changed is no sign of that.
     */
    public boolean mayBeBehind() {
        return db.sql(
                        "SELECT EXISTS (SELECT FROM census WHERE epoch <> database_epoch()) OR EXISTS (SELECT FROM stray WHERE NOT starts_with(what, ?))")
                .param(FabricOrphanScan.IDLE_NETWORK)
                .query(Boolean.class)
                .single();
    }

    public List<Report> takeNow(Caller caller) {
        caller.require(Permission.MAINTAIN_NODES);
        all.forEach(this::take);
        return reports(caller);
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void takeThoseDue() {
        Set<String> due = db.sql("""
                SELECT device FROM census WHERE epoch <> database_epoch()
                  OR (taken_at < now() - interval '1 minute' AND device IN (SELECT device FROM stray))""").query(String.class).set();
        all.stream().filter(scan -> due.contains(scan.device())).forEach(this::take);
    }

    private void take(OrphanScan scan) {
        String epoch = db.sql("SELECT database_epoch()").query(String.class).single();
        try {
            List<Orphan> orphans = scan.findOrphans();
            transactions.executeWithoutResult(transaction -> store(scan.device(), epoch, orphans));
        } catch (DeviceUnavailable fault) {
            if (db.sql("UPDATE census SET failure = :why WHERE device = :device AND failure IS DISTINCT FROM :why")
                            .param("why", fault.getMessage())
                            .param("device", scan.device())
                            .update()
                    == 1) {
                LOG.warn("The orphan scan of {} failed: {}", scan.device(), fault.getMessage());
            }
        }
    }

    private void store(String device, String epoch, List<Orphan> orphans) {
        db.sql("UPDATE census SET epoch = ?, taken_at = now(), failure = NULL WHERE device = ?")
                .params(epoch, device)
                .update();
        Set<String> earlier = db.sql("DELETE FROM stray WHERE device = ? RETURNING what")
                .param(device)
                .query(String.class)
                .set();
        for (Orphan orphan : orphans) {
            PoolValue poolValue = orphan.poolValue();
            db.sql("INSERT INTO stray (device, what, held_by, space, value) VALUES (?, ?, ?, ?::text, ?::bigint)")
                    .params(device, orphan.what(), orphan.heldBy())
                    .params(poolValue == null ? null : poolValue.space(), poolValue == null ? null : poolValue.value())
                    .update();
        }
        if (!earlier.equals(orphans.stream().map(Orphan::what).collect(toSet()))) {
            String found = device + " holds " + orphans.size() + " values, nodes or networks for unknown owners";
            audit.done(Actor.WEFT, "census.take", AuditEntry.Subject.NONE, found);
            LOG.warn("{}; GET /api/v1/census lists them", found);
        }
        if (earlier.isEmpty() && !orphans.isEmpty()) {
            pools.restUnreadable(device);
        }
    }

    @Override
    protected void prepare() {
        all.forEach(scan -> db.sql("INSERT INTO census VALUES (?) ON CONFLICT DO NOTHING")
                .param(scan.device())
                .update());
        takeThoseDue();
    }
}
