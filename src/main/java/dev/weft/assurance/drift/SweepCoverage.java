package dev.weft.assurance.drift;

import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.Gap;
import dev.weft.platform.database.Json;
import dev.weft.platform.database.Row;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Tracks what sweeps have read since the database last started or was restored. A difference that shows up in the first
 * read of a device may be a change that the database has lost, and a repair would undo that change.
 */
@Repository
class SweepCoverage {
    private record Unread(boolean everything, List<Gap> gaps) {
        boolean hides(Finding finding) {
            return everything || gaps.stream().anyMatch(gap -> gap.hides(finding));
        }

        List<Gap> after(List<Gap> missed) {
            return everything
                    ? missed
                    : gaps.stream()
                            .flatMap(gap -> missed.stream().flatMap(other -> gap.overlap(other).stream()))
                            .distinct()
                            .toList();
        }
    }

    private static final Row.Reader<Unread> UNREAD =
            row -> new Unread(row.flag("everything"), List.of(row.json("unread", Gap[].class)));

    private final JdbcClient db;

    SweepCoverage(JdbcClient db) {
        this.db = db;
    }

    /** Records a sweep's gaps. Returns a test for whether a finding is in a place that no earlier sweep had read. */
    Predicate<Finding> record(List<Gap> missed) {
        Unread before = db.sql("SELECT epoch <> database_epoch() AS everything, unread FROM drift_sweep WHERE only_row")
                .query(UNREAD)
                .single();
        db.sql("UPDATE drift_sweep SET epoch = database_epoch(), unread = ?::jsonb WHERE only_row")
                .param(Json.write(before.after(missed)))
                .update();
        return before::hides;
    }
}
