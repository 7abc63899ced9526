package dev.weft.platform.http;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** The ID that ties one request's logs, audit entries, process and device calls together. */
public final class Correlation implements AutoCloseable {

    public static final String HEADER = "X-Correlation-Id";
    private static final String KEY = "correlationId";

    private final @Nullable String outer = MDC.get(KEY);

    private Correlation(String id) {
        MDC.put(KEY, id);
    }

    /** Sets {@code id} as this thread's correlation ID until the result is closed. */
    public static Correlation enter(String id) {
        return new Correlation(id);
    }

    public static void run(String id, Runnable work) {
        Correlation scope = enter(id);
        try {
            work.run();
        } finally {
            scope.close();
        }
    }

    /** This thread's ID, or a new one for work that no request caused. */
    public static String current() {
        String id = MDC.get(KEY);
        return id == null ? UUID.randomUUID().toString() : id;
    }

    @Override
    public void close() {
        if (outer == null) {
            MDC.remove(KEY);
        } else {
            MDC.put(KEY, outer);
        }
    }
}
