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

/** Who held a node, a switch port, a GUID, a PKey or an address, and when. The database's triggers write it. */
@Repository
public class OwnershipHistory {
    /**
     * From its reservation until its removal was read back.
     *
     * @param vpcId for an address, which other VPCs may have too
     */
    public record Holding(
            String tenant,
            UUID resourceId,
            @Nullable UUID vpcId,
            Instant since,
            @Nullable Instant until) {}

    private final JdbcClient db;

    OwnershipHistory(JdbcClient db) {
        this.db = db;
    }

    /** @param what each way in which the thing may be stored */
    public Page<Holding> list(Caller caller, List<String> what, @Nullable Instant at, Paging paging) {
        caller.require(Permission.READ_AUDIT);
        Row.Reader<Holding> holding = row -> new Holding(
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
