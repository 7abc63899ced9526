package dev.weft.platform.audit;

import dev.weft.platform.database.Row;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Reads which tenant owned a node, a switch port, a GUID, a PKey or an address, and when. Database triggers write this
 * history.
 */
@Repository
public class OwnershipHistory {
    /**
     * One period of ownership. It lasts from the reservation until a read of the device confirms the removal.
     *
     * @param vpcId set for an address, because other VPCs may use the same address
     */
    public record Ownership(
            String tenant,
            UUID resourceId,
            @Nullable UUID vpcId,
            Instant since,
            @Nullable Instant until) {}

    private final JdbcClient db;

    OwnershipHistory(JdbcClient db) {
        this.db = db;
    }

    /** @param what every spelling under which the node, port, identifier or address may be stored */
    public Page<Ownership> list(Caller caller, List<String> what, @Nullable Instant at, Paging paging) {
        caller.require(Permission.READ_AUDIT);
        Row.Reader<Ownership> holding = row -> new Ownership(
                row.text("tenant"),
                row.id("resource_id"),
                row.idOrNull("vpc_id"),
                row.time("since"),
                row.timeOrNull("until"));
        return paging.of(db.sql("""
                SELECT * FROM holding WHERE what && :what::text[] AND coalesce(tstzrange(since, until) @> :at::timestamptz, true) ORDER BY seq""")
                .param(
                        "what",
                        what.stream().map(text -> text.toLowerCase(Locale.ROOT)).toArray(String[]::new))
                .param("at", Objects.toString(at, null))
                .query(holding)
                .list());
    }
}
