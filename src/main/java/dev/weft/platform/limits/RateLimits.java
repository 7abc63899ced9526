package dev.weft.platform.limits;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Caller;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Limits how fast a tenant may send requests, add to the stored history, and make Weft read the devices. */
@Component
public class RateLimits {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final int SECONDS_OF_CHANGES_AT_ONCE = 1000;
    private static final int CHARACTERS_OF_A_CHANGE = 1000;
    private static final int JOB_CHANGES_FOR_EACH_OTHER = 10;
    private static final int MINUTES_OF_READS_AT_ONCE = 2;

    /** The limit on all tenants' device reads together is this many times the limit for one tenant. */
    private static final int TENANTS_READING = 5;

    private final LimitSettings settings;
    private final TokenBuckets requests;
    private final TokenBuckets changes;
    private final TokenBuckets jobChanges;
    private final TokenBuckets deviceReads;
    private final TokenBuckets allDeviceReads;
    private final TokenBuckets refusals = new TokenBuckets(300, 1, SECOND);
    private final TokenBuckets refusalsOfStaff = new TokenBuckets(5000, 10, SECOND);

    RateLimits(LimitSettings settings) {
        this.settings = settings;
        this.requests = new TokenBuckets(settings.burst(), settings.perSecond(), SECOND);
        this.changes = changesOf(settings.changesPerSecond());
        this.jobChanges = changesOf(jobChangesPerSecond(settings));
        this.deviceReads = readsOf(settings.deviceReadsPerMinute());
        this.allDeviceReads = readsOf((long) TENANTS_READING * settings.deviceReadsPerMinute());
    }

    private static long jobChangesPerSecond(LimitSettings settings) {
        return (long) JOB_CHANGES_FOR_EACH_OTHER * settings.changesPerSecond();
    }

    private static TokenBuckets changesOf(long perSecond) {
        return new TokenBuckets(SECONDS_OF_CHANGES_AT_ONCE * perSecond, perSecond, SECOND);
    }

    private static TokenBuckets readsOf(long perMinute) {
        return new TokenBuckets(MINUTES_OF_READS_AT_ONCE * perMinute, perMinute, Duration.ofMinutes(1));
    }

    /** Counts a request against its tenant's rate limit, and refuses it if the tenant is over the limit. */
    public void admit(String tenant) {
        if (!requests.tryTake(tenant, 1)) {
            throw tooMany(
                    tenant,
                    "The tenant is over its limit of %d requests a second, or %d at once"
                            .formatted(settings.perSecond(), settings.burst()));
        }
    }

    /** Refuses the request if the tenant has used up that budget for stored history. */
    public void requireRoom(HistoryBudget budget, String tenant) {
        if (budget == HistoryBudget.CHANGES && changes.isSpent(tenant)) {
            throw tooMany(
                    tenant,
                    "The tenant is over its limit of %d changes a second".formatted(settings.changesPerSecond()));
        }
        if (budget == HistoryBudget.JOBS && jobChanges.isSpent(tenant)) {
            throw tooMany(
                    tenant,
                    "The tenant is over its limit of %d changes to jobs a second"
                            .formatted(jobChangesPerSecond(settings)));
        }
    }

    /**
     * Counts a row of history that a request has left behind, such as an audit entry or a job. A row that is rolled
     * back, as in a dry run, is not counted.
     */
    public void countStored(HistoryBudget budget, String tenant, int characters) {
        if (budget == HistoryBudget.NONE) {
            return;
        }
        Runnable charge = () -> (budget == HistoryBudget.JOBS ? jobChanges : changes)
                .charge(tenant, 1 + characters / CHARACTERS_OF_A_CHANGE);
        if (!TransactionSynchronizationManager.isActualTransactionActive()) {
            charge.run();
            return;
        }
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                charge.run();
            }
        });
    }

    /**
     * Counts device reads against the limits, and refuses the query if it would exceed them. Call it just before
     * reading the device. Staff and the portal are not limited.
     */
    public void admitDeviceReads(Caller caller, int reads) {
        caller.ownTenant().ifPresent(tenant -> {
            if (!deviceReads.tryTake(tenant, reads)) {
                throw tooMany(
                        tenant,
                        "The tenant is over its limit of %d readings of the network a minute"
                                .formatted(settings.deviceReadsPerMinute()));
            }
            if (!allDeviceReads.tryTake("", reads)) {
                deviceReads.giveBack(tenant, reads);
                throw tooMany(tenant, "Tenants have reached their shared limit on device reads");
            }
        });
    }

    /**
     * Whether a refusal may be written to the audit trail, which is rate-limited too. A tenant has a separate limit for
     * each HTTP status, so that a flood of 429s cannot hide a 403.
     */
    public boolean mayAudit(@Nullable Caller caller, Refusal refusal) {
        if (caller != null && caller.seesDevices() && refusal.problem() != Problem.TOO_MANY_REQUESTS) {
            return refusalsOfStaff.tryTake(caller.actor().subject(), 1);
        }
        String tenant =
                Optional.ofNullable(caller).flatMap(Caller::ownTenant).orElse(requireNonNullElse(refusal.tenant(), ""));
        return refusals.tryTake(refusal.problem().status() + " " + tenant, 1);
    }

    private static Refusal tooMany(String tenant, String cause) {
        return Refusal.tooMany(cause).concerning(tenant);
    }
}
