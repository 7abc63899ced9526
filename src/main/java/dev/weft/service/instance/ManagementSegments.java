package dev.weft.service.instance;

import dev.weft.platform.database.KeyedTable;
import dev.weft.platform.database.Row;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.VlanId;
import dev.weft.service.vpc.SegmentIds;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The stored management segments. Each is read together with its members. */
@Repository
public class ManagementSegments {
    private static final Row.Reader<ManagementSegment> SEGMENT = row -> new ManagementSegment(
            row.id("id"),
            row.text("tenant"),
            row.text("vrf"),
            new SegmentIds(row.text("segment"), new VlanId(row.integer("vlan")), new L2Vni(row.integer("vni"))),
            Cidr.of(row.text("subnet")),
            row.flag("left_in_use"),
            List.of(row.json("members", ManagementSegment.Member[].class)));

    private final JdbcClient db;
    private final KeyedTable table;

    ManagementSegments(JdbcClient db) {
        this.db = db;
        this.table = new KeyedTable(db, "management_segment");
    }

    public List<ManagementSegment> all() {
        return select("?", true);
    }

    List<ManagementSegment> withIds(Collection<UUID> ids) {
        return ids.isEmpty() ? List.of() : select("id = ANY(?)", ids.toArray(UUID[]::new));
    }

    /** Locks the tenant's segments. They are read afterwards, so that their members are current. */
    List<ManagementSegment> lockAllOf(String tenant) {
        return withIds(db.sql("SELECT id FROM management_segment WHERE tenant = ? ORDER BY seq FOR NO KEY UPDATE")
                .param(tenant)
                .query(UUID.class)
                .list());
    }

    Optional<ManagementSegment> lock(UUID id) {
        return withIds(db.sql("SELECT id FROM management_segment WHERE id = ? FOR NO KEY UPDATE")
                        .param(id)
                        .query(UUID.class)
                        .list())
                .stream()
                .findFirst();
    }

    private List<ManagementSegment> select(String condition, Object value) {
        return db.sql("""
                SELECT *, (
                  SELECT coalesce(jsonb_agg(jsonb_build_object(
                    'instanceId', i.id, 'node', node, 'address', host(management_address), 'attached', port_stage = 'TENANT',
                    'wasConnected', was_connected, 'inVpc', vpc_id IS NOT NULL) ORDER BY i.seq), '[]')
                  FROM instance i WHERE management_segment = s.id) AS members
                FROM management_segment s WHERE\s""" + condition + " ORDER BY seq")
                .param(value)
                .query(SEGMENT)
                .list();
    }

    void insert(ManagementSegment segment) {
        db.sql(
                        "INSERT INTO management_segment (id, tenant, vrf, segment, vlan, vni, subnet) VALUES (?, ?, ?, ?, ?, ?, ?::cidr)")
                .params(
                        segment.id(),
                        segment.tenant(),
                        segment.vrf(),
                        segment.ids().name())
                .params(
                        segment.ids().vlan().value(),
                        segment.ids().vni().value(),
                        segment.subnet().toString())
                .update();
    }

    void markLeftInUse(UUID id) {
        table.set(id, "left_in_use = true");
    }

    void delete(UUID id) {
        table.delete(id);
    }
}
