package dev.weft.domain.infiniband;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.weft.core.pool.Pool;
import dev.weft.core.pool.PoolValue;
import dev.weft.core.pool.Pools;
import dev.weft.core.tenant.Tenants;
import dev.weft.platform.database.Row;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.PKey;
import dev.weft.platform.site.Site;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Stores each tenant's PKey. Weft must keep it, since the fabric's manager forgets a partition that has no members. */
@Repository
public class Partitions {
    private final JdbcClient db;
    private final Pools pools;
    private final Site site;

    Partitions(JdbcClient db, Pools pools, Site site) {
        this.db = db;
        this.pools = pools;
        this.site = site;
    }

    @EventListener
    void onNewTenant(Tenants.Created event) {
        reserve(event.tenant());
    }

    /**
     * Gives the tenant a PKey if it has none, which also covers a tenant that was created before the site had a PKey
     * range. The caller holds the tenant's lock.
     */
    public void reserve(String tenant) {
        if (site.pools().pkeys() != null && pkeyOf(tenant).isEmpty()) {
            UUID id = UUID.randomUUID();
            insert(id, tenant, pools.take(Pool.PKEY, id).asInt());
        }
    }

    /** Returns the tenant's PKey to the pool. Call it only after a read has shown that the partition is empty. */
    public void release(String tenant) {
        detach(tenant).ifPresent(pools::release);
    }

    /** Gives the tenant an existing partition in place of its own, which must be empty. */
    public void adopt(String tenant, PKey pkey) {
        release(tenant);
        UUID keeper = UUID.nameUUIDFromBytes(("PKey " + pkey).getBytes(UTF_8));
        pools.release(keeper);
        if (!pools.claim(PoolValue.of(pkey), keeper)) {
            throw new Refusal(Problem.IN_USE, "pkey", pkey + " is another tenant's");
        }
        insert(keeper, tenant, pkey.value());
    }

    /**
     * Takes the partition from the tenant and gives the tenant a new PKey. The old partition keeps its members, so its
     * PKey does not return to the pool.
     */
    public void letGo(String tenant) {
        detach(tenant);
        reserve(tenant);
    }

    private void insert(UUID id, String tenant, int pkey) {
        db.sql("INSERT INTO tenant_partition VALUES (?, ?, ?)")
                .params(id, tenant, pkey)
                .update();
    }

    private Optional<UUID> detach(String tenant) {
        Optional<UUID> owner = db.sql("DELETE FROM tenant_partition WHERE tenant = ? RETURNING id")
                .param(tenant)
                .query(UUID.class)
                .optional();
        owner.ifPresent(pools::quarantine);
        return owner;
    }

    public Optional<PKey> pkeyOf(String tenant) {
        return db.sql("SELECT pkey FROM tenant_partition WHERE tenant = ?")
                .param(tenant)
                .query(Integer.class)
                .optional()
                .map(PKey::new);
    }

    /** Returns every tenant's PKey, by tenant name. */
    public Map<String, PKey> all() {
        Row.Reader<Map.Entry<String, PKey>> entry = row -> Map.entry(row.text("tenant"), new PKey(row.integer("pkey")));
        return db.sql("SELECT * FROM tenant_partition").query(entry).list().stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
