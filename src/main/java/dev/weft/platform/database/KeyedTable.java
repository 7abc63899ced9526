package dev.weft.platform.database;

import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Updates and deletes the rows of a table whose key is a UUID column named {@code id}. The table's name and the
 * assignments go into the SQL unescaped, so they must never come from a request.
 */
public final class KeyedTable {

    private final JdbcClient db;
    private final String table;

    public KeyedTable(JdbcClient db, String table) {
        this.db = db;
        this.table = table;
    }

    /** @param assignments the SET clause, with a {@code ?} for each of the values */
    public void set(UUID id, String assignments, @Nullable Object... values) {
        update(assignments, values, "id = ?", id);
    }

    public void setAll(List<UUID> ids, String assignments, @Nullable Object... values) {
        update(assignments, values, "id = ANY(?)", ids.toArray(UUID[]::new));
    }

    /**
     * Sets the name and the labels. A null keeps the stored value.
     *
     * @param duplicate the refusal to throw if the name is already taken
     */
    public void setNameAndLabels(UUID id, @Nullable String name, @Nullable Labels labels, Supplier<Refusal> duplicate) {
        try {
            set(id, "name = coalesce(?, name), labels = coalesce(?::jsonb, labels)", name, Json.writeOrNull(labels));
        } catch (DuplicateKeyException taken) {
            throw duplicate.get();
        }
    }

    public void delete(UUID id) {
        db.sql("DELETE FROM " + table + " WHERE id = ?").param(id).update();
    }

    private void update(String assignments, @Nullable Object[] values, String condition, Object key) {
        db.sql("UPDATE " + table + " SET " + assignments + " WHERE " + condition)
                .params(Arrays.asList(values))
                .param(key)
                .update();
    }
}
