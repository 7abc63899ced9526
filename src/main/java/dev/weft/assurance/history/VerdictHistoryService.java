package dev.weft.assurance.history;

import static java.util.Objects.requireNonNullElse;

import dev.weft.core.tenant.Tenant;
import dev.weft.core.tenant.Tenants;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.security.AccessScope;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Answers how the verdict stood during any stretch of time. It reads no device. */
@Service
public class VerdictHistoryService {
    private static final Duration DEFAULT_LENGTH = Duration.ofDays(30);
    private static final int MOST_PERIODS = 10_000;

    private final VerdictPeriods periods;
    private final Tenants tenants;

    VerdictHistoryService(VerdictPeriods periods, Tenants tenants) {
        this.periods = periods;
        this.tenants = tenants;
    }

    /** The answer leaves out the future, and the time before the tenant existed. */
    public VerdictHistory of(Caller caller, @Nullable String tenantName, @Nullable Instant from, @Nullable Instant to) {
        AccessScope scope = caller.require(Permission.READ_NETWORKS);
        if (from != null && to != null && !from.isBefore(to)) {
            throw new InvalidValue("from", from + " is not before the end of the period, " + to);
        }
        Optional<Tenant> tenant = Optional.ofNullable(tenantName == null ? scope.tenant() : tenantName.strip())
                .map(name -> tenants.get(caller, name));
        Instant now = periods.now();
        Instant earliest = tenant.map(Tenant::createdAt).orElse(Instant.EPOCH);
        Instant end = within(requireNonNullElse(to, now), earliest, now);
        Instant start = within(requireNonNullElse(from, end.minus(DEFAULT_LENGTH)), earliest, end);
        List<VerdictPeriods.Period> found =
                start.equals(end) ? List.of() : periods.between(start, end, MOST_PERIODS + 1);
        if (found.size() > MOST_PERIODS) {
            throw new Refusal(
                    Problem.LIMIT_EXCEEDED,
                    "to",
                    "the period has too many changes for one answer; end it at "
                            + found.get(MOST_PERIODS).beganAt() + ", and ask again from there");
        }
        return VerdictHistory.of(found, tenant.map(Tenant::name).orElse(null), caller.seesDevices(), start, end);
    }

    private static Instant within(Instant time, Instant earliest, Instant latest) {
        return time.isBefore(earliest) ? earliest : time.isAfter(latest) ? latest : time;
    }
}
