package dev.weft.platform.limits;

import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A token bucket for each name. */
final class TokenBuckets {
    private final Map<String, Bucket> buckets = new ConcurrentHashMap<>();
    private final long capacity;
    private final long refill;
    private final Duration period;

    TokenBuckets(long capacity, long refill, Duration period) {
        this.capacity = capacity;
        this.refill = refill;
        this.period = period;
    }

    boolean tryTake(String name, long tokens) {
        return of(name).tryConsume(tokens);
    }

    /** Takes as many of the tokens as are available, and returns how many it took. */
    long takeUpTo(String name, long tokens) {
        return tokens > 0 ? of(name).tryConsumeAsMuchAsPossible(tokens) : 0;
    }

    void giveBack(String name, long tokens) {
        of(name).addTokens(tokens);
    }

    /**
     * Charges a cost that is known only after the work is done. The bucket may go into debt, which refills pay off
     * first.
     */
    void charge(String name, long tokens) {
        if (tokens > 0) {
            of(name).consumeIgnoringRateLimits(tokens);
        }
    }

    boolean isSpent(String name) {
        return of(name).getAvailableTokens() <= 0;
    }

    private Bucket of(String name) {
        return buckets.computeIfAbsent(
                name,
                first -> Bucket.builder()
                        .addLimit(limit -> limit.capacity(capacity).refillGreedy(refill, period))
                        .withNanosecondPrecision()
                        .build());
    }
}
