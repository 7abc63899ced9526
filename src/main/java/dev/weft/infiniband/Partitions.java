package dev.weft.infiniband;

import dev.weft.net.PKey;
import dev.weft.pool.Pool;
import dev.weft.pool.Pools;
import dev.weft.site.Site;
import dev.weft.tenant.Tenants;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Each tenant's PKey. It is kept here, since the fabric's manager forgets a partition that has no members. */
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

    /** Also for a tenant that is older than the site's range of PKeys. The caller holds the tenant's lock. */
    public void reserve(String tenant) {
        if (site.pools().pkeys() != null && pkeyOf(tenant).isEmpty()) {
            UUID id = UUID.randomUUID();
            db.sql("INSERT INTO tenant_partition VALUES (?, ?, ?)")
                    .params(id, tenant, pools.take(Pool.PKEY, id).asInt())
                    .update();
        }
    }

    Optional<PKey> pkeyOf(String tenant) {
        return db.sql("SELECT pkey FROM tenant_partition WHERE tenant = ?")
                .param(tenant)
                .query(Integer.class)
                .optional()
                .map(PKey::new);
    }
}
