package dev.weft.platform.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.database.AdvisoryLocks;
import dev.weft.platform.database.Row;
import dev.weft.platform.http.Paging;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Presents the audit trail in an order in which new entries only ever appear at the end, so that a reader with a cursor
 * misses none.
 */
@Service
public class AuditFeed {
    static final int MOST_AT_ONCE = 5000;

    /** @param json the entry with its cursor, on one line */
    public record Line(long position, AuditEntry entry, String json) {}

    private final JdbcClient db;
    private final ObjectMapper json;
    private final TransactionTemplate transactions;

    AuditFeed(JdbcClient db, ObjectMapper json, TransactionTemplate transactions) {
        this.db = db;
        this.json = json;
        this.transactions = transactions;
    }

    public static byte[] asJsonLines(List<Line> lines) {
        return lines.stream().map(line -> line.json() + "\n").collect(joining()).getBytes(UTF_8);
    }

    public List<Line> read(Caller caller, Paging paging) {
        caller.require(Permission.READ_AUDIT);
        extend();
        if (paging.isNewestFirst()) {
            throw new InvalidValue("order", "the export can only be read oldest first; leave out the order");
        }
        return after(paging.after(), paging.size());
    }

    /**
     * Gives positions to the new entries. Positions are based on the clock, so that they keep rising after a database
     * restore and readers' cursors stay valid.
     */
    void extend() {
        transactions.executeWithoutResult(transaction -> {
            AdvisoryLocks.take(db, "audit-feed");
            db.sql("""
                UPDATE audit_position SET position = next.n + greatest(
                  (SELECT max(position) FROM audit_position), (1e6 * extract(epoch FROM now()))::bigint)
                FROM (SELECT seq, row_number() OVER (ORDER BY seq) AS n FROM audit_position
                      WHERE position IS NULL ORDER BY seq LIMIT ?) next
                WHERE audit_position.seq = next.seq""").param(MOST_AT_ONCE).update();
        });
    }

    List<Line> after(long position, int limit) {
        Row.Reader<Line> line = row -> {
            AuditEntry entry = AuditTrail.ENTRY.read(row);
            return new Line(
                    row.number("position"),
                    entry,
                    json.<ObjectNode>valueToTree(entry)
                            .put("cursor", row.text("position"))
                            .toString());
        };
        return db.sql(
                        "SELECT * FROM audit_position JOIN audit_entry USING (seq) WHERE position > ? ORDER BY position LIMIT ?")
                .params(position, limit)
                .query(line)
                .list();
    }
}
