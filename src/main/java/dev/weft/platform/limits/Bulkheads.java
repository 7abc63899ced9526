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
 * Gives each tenant a few of the server's threads and a share of its processor time. A call holds at most one database
 * connection and one request body, so those are bounded too, however slowly the body arrives.
 */
@Component
public class Bulkheads {
    /** Fewer than half of the web server's 200 threads. */
    private static final int QUEUED_OF_ALL = 96;

    private static final Duration LONGEST_IN_QUEUE = Duration.ofSeconds(10);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** A tenant's kinds of call are kept apart, so that neither its telemetry nor a hanging controller holds up the rest. */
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

    /** Close it on the thread that got it. */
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
     * Waits for the call's turn, or refuses it.
     *
     * @param tenant null for all senders that have not yet shown who they are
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
