package dev.weft.platform.limits;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.http.Refusal;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Limits each tenant to a few of the server's threads and to a share of its CPU time. A call uses at most one database
 * connection and one request body, so this limits those too, however slowly the body arrives.
 */
@Component
public class Bulkheads {
    /**
     * The most calls that may be queued, for all tenants together. It is less than half of the web server's 200
     * threads.
     */
    private static final int QUEUED_OF_ALL = 96;

    private static final Duration LONGEST_IN_QUEUE = Duration.ofSeconds(10);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /**
     * The kinds of call. A tenant has a separate bulkhead for each, so that neither its telemetry nor a hanging
     * controller delays its other calls.
     */
    public enum Traffic {
        API(4, 48),
        READINGS(2, 16),
        SCHEDULER(4, 24),
        CHECK_INS(2, 48),
        TELEMETRY_BY_HTTP(2, 48),
        TELEMETRY_BY_GRPC(2, 48);

        private final int atOnce;
        private final int queued;

        Traffic(int atOnce, int queued) {
            this.atOnce = atOnce;
            this.queued = queued;
        }
    }

    /**
     * Permission to run one call. Close it on the thread that obtained it, because closing charges that thread's CPU
     * time.
     */
    public interface Permit extends AutoCloseable {
        @Override
        void close();
    }

    private record Bulkhead(Semaphore running, Semaphore queued) {}

    private final Map<String, Bulkhead> bulkheads = new ConcurrentHashMap<>();
    private final Semaphore allQueued = new Semaphore(QUEUED_OF_ALL);
    private final CpuShares cpu;

    Bulkheads(CpuShares cpu) {
        this.cpu = cpu;
    }

    /**
     * Waits until the call may run, or refuses it if the tenant is over its limits.
     *
     * @param tenant null for senders that are not authenticated yet, which all share one bulkhead
     */
    public Permit enter(Traffic traffic, @Nullable String tenant) {
        String name = requireNonNullElse(tenant, "");
        Bulkhead bulkhead = bulkheads.computeIfAbsent(
                traffic + " " + name,
                first -> new Bulkhead(new Semaphore(traffic.atOnce, true), new Semaphore(traffic.queued)));
        if (!acquire(bulkhead.running(), Duration.ZERO) && !queueFor(bulkhead)) {
            throw tooMany(tenant, "Too many calls are in progress: " + traffic.atOnce + " are served at once");
        }
        if (cpu.isSpent(traffic, name)) {
            bulkhead.running().release();
            throw tooMany(tenant, "The calls have used up their share of Weft's processor time");
        }
        long start = THREADS.getCurrentThreadCpuTime();
        return () -> {
            cpu.charge(traffic, name, (THREADS.getCurrentThreadCpuTime() - start) / 1000);
            bulkhead.running().release();
        };
    }

    private boolean queueFor(Bulkhead bulkhead) {
        return holding(
                bulkhead.queued(), () -> holding(allQueued, () -> acquire(bulkhead.running(), LONGEST_IN_QUEUE)));
    }

    private static boolean holding(Semaphore places, BooleanSupplier wait) {
        if (!places.tryAcquire()) {
            return false;
        }
        try {
            return wait.getAsBoolean();
        } finally {
            places.release();
        }
    }

    private static boolean acquire(Semaphore running, Duration patience) {
        try {
            return running.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static Refusal tooMany(@Nullable String tenant, String cause) {
        return tenant == null ? Refusal.tooMany(cause) : Refusal.tooMany(cause).concerning(tenant);
    }
}
