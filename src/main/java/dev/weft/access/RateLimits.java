package dev.weft.access;

import static java.util.Objects.requireNonNullElse;

import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Keeps one tenant from crowding out the others, and a flood of refused calls from filling the audit trail. */
@Component
public class RateLimits {
    private static final int AUDITED_AT_ONCE = 300;

    private final Map<String, Bucket> requests = new ConcurrentHashMap<>();
    private final Map<String, Bucket> audited = new ConcurrentHashMap<>();
    private final LimitSettings settings;

    RateLimits(LimitSettings settings) {
        this.settings = settings;
    }

    /** Counts a request against its tenant, and refuses one too many. */
    public void admit(String tenant) {
        if (!requests.computeIfAbsent(tenant, name -> bucket(settings.burst(), settings.perSecond()))
                .tryConsume(1)) {
            throw new Refusal(
                            Problem.TOO_MANY_REQUESTS,
                            "The tenant is over its limit of %d requests a second, or %d at once; wait, and send it again"
                                    .formatted(settings.perSecond(), settings.burst()))
                    .concerning(tenant);
        }
    }

    /** Refusals that no other limit bounds are audited at one a second, for strangers and for each tenant. */
    public boolean mayAudit(Refusal refusal) {
        return (refusal.problem() != Problem.UNAUTHENTICATED && refusal.problem() != Problem.TOO_MANY_REQUESTS)
                || audited.computeIfAbsent(requireNonNullElse(refusal.tenant(), ""), name -> bucket(AUDITED_AT_ONCE, 1))
                        .tryConsume(1);
    }

    private static Bucket bucket(int burst, int perSecond) {
        return Bucket.builder()
                .addLimit(limit -> limit.capacity(burst).refillGreedy(perSecond, Duration.ofSeconds(1)))
                .withNanosecondPrecision()
                .build();
    }
}
