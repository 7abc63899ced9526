package dev.weft.core.isolation;

import dev.weft.platform.limits.RateLimits;
import dev.weft.platform.security.Caller;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Inspects the site, one reading at a time. Those who ask during one share the next, which spares the controllers. */
@Service
public class Inspector {
    /** For how long a reading answers the questions of tenants that have changed nothing since. */
    private static final Duration SHELF_LIFE = Duration.ofSeconds(30);

    /** How many of a tenant's device reads a reading of the whole site counts as. */
    private static final int COST = 5;

    private record Latest(long number, Inspection inspection, long endedNanos) {
        boolean isRecent() {
            return System.nanoTime() - endedNanos < SHELF_LIFE.toNanos();
        }

        boolean answersFor(String tenant, SiteSnapshot present) {
            return isRecent() && inspection.snapshot().tenantState(tenant).equals(present.tenantState(tenant));
        }
    }

    private final SiteReader reader;
    private final RateLimits limits;
    private final AtomicLong begun = new AtomicLong();
    private volatile @Nullable Latest latest;

    Inspector(SiteReader reader, RateLimits limits) {
        this.reader = reader;
        this.limits = limits;
    }

    /** Its reading began after this call did. */
    public Inspection inspect() {
        return laterThan(begun.get());
    }

    /**
     * Staff get a new reading. A tenant gets the latest one, if that is recent and nothing of the tenant's has changed
     * since it began. A new reading that only its own change calls for counts against the tenant's limit.
     *
     * @param precheck may refuse a tenant's question by the present intent, before any device is read for it
     */
    public Inspection inspectFor(Caller caller, Consumer<SiteSnapshot> precheck) {
        String tenant = caller.ownTenant().orElse(null);
        if (tenant == null) {
            return inspect();
        }
        SiteSnapshot present = reader.load();
        precheck.accept(present);
        Latest known = latest;
        return known != null && known.answersFor(tenant, present)
                ? known.inspection()
                : renewFor(caller, tenant, present, begun.get());
    }

    private synchronized Inspection renewFor(Caller caller, String tenant, SiteSnapshot present, long number) {
        Latest known = latest;
        if (known != null && known.answersFor(tenant, present)) {
            return known.inspection();
        }
        if (known != null && known.isRecent() && known.number() <= number) {
            limits.admitDeviceReads(caller, COST);
        }
        return laterThan(number);
    }

    private synchronized Inspection laterThan(long number) {
        Latest known = latest;
        if (known == null || known.number() <= number) {
            known = new Latest(begun.incrementAndGet(), readAndCheck(), System.nanoTime());
            latest = known;
        }
        return known.inspection();
    }

    /** Requests go on during the reading, so only what is wrong by the intent both before and after it counts. */
    private Inspection readAndCheck() {
        SiteSnapshot before = reader.load();
        List<Gap> unread = reader.observe(before);
        Inspection first = Inspection.of(before, unread);
        return first.findings().isEmpty() && first.gaps().isEmpty()
                ? first
                : first.confirmedBy(Inspection.of(reader.reload(before), unread));
    }
}
