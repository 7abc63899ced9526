package dev.weft.platform.database;

import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.transaction.TransactionSystemException;

/** Distinguishes a temporarily unavailable database from an error in a statement. */
public final class DatabaseOutage {
    /**
     * The SQL states for a lost connection, a deadlock, a lack of resources, a server that is stopping or starting, and
     * the time limits on statements and idle transactions.
     */
    private static final Pattern TRANSIENT = Pattern.compile("(08|40|53|57)...|25P03");

    private DatabaseOutage() {}

    public static boolean explains(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).anyMatch(DatabaseOutage::isTransient);
    }

    private static boolean isTransient(Throwable cause) {
        if (cause instanceof TransactionSystemException rollback) {
            // When a commit loses its connection, a rollback follows, and the rollback's exception hides the original
            // one.
            Throwable first = rollback.getApplicationException();
            return first == null || explains(first);
        }
        return cause instanceof TransientDataAccessException
                || cause instanceof SQLTransientException
                || (cause instanceof SQLException sql
                        && TRANSIENT.matcher(String.valueOf(sql.getSQLState())).matches());
    }
}
