package dev.weft.perimeter;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** What admins have attested to be on the firewall. */
@Repository
class FirewallEntries {

    private final JdbcClient db;

    FirewallEntries(JdbcClient db) {
        this.db = db;
    }

    boolean hasHandoff(UUID vpcId) {
        return db.sql("SELECT EXISTS (SELECT FROM firewall_entry WHERE vpc_id = ? AND subnet_id IS NULL)")
                .param(vpcId)
                .query(Boolean.class)
                .single();
    }

    Set<UUID> subnetsWithRules(UUID vpcId) {
        return db.sql("SELECT subnet_id FROM firewall_entry WHERE vpc_id = ? AND subnet_id IS NOT NULL")
                .param(vpcId)
                .query(UUID.class)
                .set();
    }

    void add(Approval approval) {
        List<@Nullable UUID> subjects = new ArrayList<>(approval.subnetIds());
        if (approval.sheet().includesHandoff()) {
            subjects.add(null);
        }
        for (UUID subnetId : subjects) {
            db.sql(
                            "INSERT INTO firewall_entry (vpc_id, subnet_id, approval_id) VALUES (?, ?::uuid, ?) ON CONFLICT DO NOTHING")
                    .params(approval.vpcId(), subnetId, approval.id())
                    .update();
        }
    }

    void remove(Approval approval) {
        db.sql("DELETE FROM firewall_entry WHERE vpc_id = ? AND (subnet_id = ANY(?) OR (subnet_id IS NULL AND ?))")
                .params(
                        approval.vpcId(),
                        approval.subnetIds().toArray(UUID[]::new),
                        approval.sheet().includesHandoff())
                .update();
    }
}
