package dev.weft.platform.database;

import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.transaction.TransactionSystemException;

/** Tells a database that cannot be used just now from a statement that is wrong. */
public final class DatabaseOutage {
    /** No connection, a deadlock, no resources, a server that stops or starts, and the limits on statements and idling. */
    private static final Pattern PASSING = Pattern.compile("(08|40|53|57)...|25P03");

    private DatabaseOutage() {}

    public static boolean explains(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).anyMatch(DatabaseOutage::isPassing);
    }

    private static boolean isPassing(Throwable cause) {
        if (cause instanceof TransactionSystemException rollback) {
            // A commit that loses its connection is followed by a rollback, whose failure takes the place of its own.
            Throwable first = rollback.getApplicationException();
            return first == null || explains(first);
        }
        return cause instanceof TransientDataAccessException
                || cause instanceof SQLTransientException
                || (cause instanceof SQLException sql
                        && PASSING.matcher(String.valueOf(sql.getSQLState())).matches());
    }
}
