package dev.weft.assurance;

import dev.weft.site.Site;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Inspects the site, one reading at a time. Those who ask during one share the next, which spares the controllers. */
@Service
public class Inspector {
    private final Intents intents;
    private final DeviceReader devices;
    private final Site site;
    private final AtomicLong begun = new AtomicLong();
    private long latestNumber;
    private @Nullable Inspection latest;

    Inspector(Intents intents, DeviceReader devices, Site site) {
        this.intents = intents;
        this.devices = devices;
        this.site = site;
    }

    /** Its reading began after this call did. */
    public Inspection inspect() {
        return laterThan(begun.get());
    }

    private synchronized Inspection laterThan(long number) {
        if (latest == null || latestNumber <= number) {
            long next = begun.incrementAndGet();
            latest = take();
            latestNumber = next;
        }
        return latest;
    }

    /** Requests go on during the reading, so only what is wrong by the intent both before and after it counts. */
    private Inspection take() {
        Intent before = intents.load();
        Readings readings = devices.read(before);
        Inspection first = Inspection.of(before, readings, site);
        return first.findings().isEmpty() && first.gaps().isEmpty()
                ? first
                : first.confirmedBy(Inspection.of(intents.load(), readings, site));
    }
}
