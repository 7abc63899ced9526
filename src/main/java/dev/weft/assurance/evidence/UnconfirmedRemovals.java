package dev.weft.assurance.evidence;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.Gap;
import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.domain.infiniband.PartitionTarget;
import dev.weft.platform.database.Row;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * What clean-ups have yet to read back as removed from a device that carries traffic. It counts against the verdict for
 * its tenant, and for both tenants of a peering. A node that is known to be cut off does not.
 */
@Component
record UnconfirmedRemovals(JdbcClient db) {

    private static final Row.Reader<Gap> GAP = row -> new Gap(
            row.text("target"),
            "clean-up " + row.id("cleanup_id"),
            row.text("tenant"),
            "An abandoned change has not been read back, so the device may still carry what it was to remove");

    List<Gap> gaps() {
        Object carriers = Stream.concat(
                        Stream.of(Fabric.values()).map(Fabric::target),
                        Stream.of(PartitionTarget.NAME, FirewallDriver.TARGET))
                .toArray(String[]::new);
        return db.sql("""
                SELECT target, cleanup_id, concerned.tenant
                FROM sync_request JOIN operation o ON o.id = operation_id,
                     LATERAL (SELECT o.tenant UNION SELECT tenant FROM peering_side WHERE id = subject) concerned
                WHERE cleanup_id IS NOT NULL AND target = ANY(?)
                  AND NOT EXISTS (SELECT FROM instance WHERE id = subject AND vpc_id IS NULL)
                ORDER BY generation""").param(carriers).query(GAP).list();
    }
}
