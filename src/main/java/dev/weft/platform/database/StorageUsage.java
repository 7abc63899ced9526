package dev.weft.platform.database;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The number of rows of one kind that an owner has, and the size of their labels. It is used to limit stored data that
 * no quota covers.
 */
public record StorageUsage(long rows, long labelBytes) {
    private static final int MOST_LABEL_BYTES = 2 << 20;

    /**
     * @param rows SQL that names a table with a {@code labels} column, and a condition with one parameter. It must
     *     never come from a request
     */
    public static StorageUsage of(JdbcClient db, String rows, Object owner) {
        return db.sql("SELECT count(*) AS rows, coalesce(sum(octet_length(labels::text)), 0) AS label_bytes FROM "
                        + rows)
                .param(owner)
                .query(StorageUsage.class)
                .single();
    }

    /** @param what such as "a tenant's projects" */
    public void requireRowsAtMost(int limit, String what) {
        if (rows > limit) {
            throw new Refusal(
                    Problem.LIMIT_EXCEEDED, "The limit for %s is %d, and it has been reached".formatted(what, limit));
        }
    }

    /** Call this only for a request that adds labels, so that an owner who is over the limit can still remove some. */
    public void requireLabelsToFit(String what) {
        if (labelBytes > MOST_LABEL_BYTES) {
            throw new Refusal(
                    Problem.LIMIT_EXCEEDED,
                    "labels",
                    "the labels of %s would take more than %d bytes together, which is the limit"
                            .formatted(what, MOST_LABEL_BYTES));
        }
    }
}
