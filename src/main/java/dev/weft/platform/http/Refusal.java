package dev.weft.platform.http;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ipv6Unsupported;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request that Weft will not carry out. Throwing one rolls back whatever the request had reserved. */
public final class Refusal extends RuntimeException {

    /** What is wrong on one line of an uploaded file. */
    public record RowError(int row, String field, String message) {}

    /** The most row errors that one reply lists. */
    public static final int MOST_ROW_ERRORS = 1000;

    private final Problem problem;
    private final String detail;
    private final @Nullable String field;
    private @Nullable String providerDetail;
    private @Nullable String tenant;
    private List<RowError> rows = List.of();

    /** @param detail shown to every caller, including tenants, so it must not name a device */
    public Refusal(Problem problem, String detail) {
        this(problem, null, detail);
    }

    public Refusal(Problem problem, @Nullable String field, String detail) {
        super(detail, null, false, false);
        this.problem = problem;
        this.field = field;
        this.detail = detail;
    }

    /** @param path the value's position in the request; empty for the request as a whole */
    public static Refusal invalid(String path, InvalidValue cause) {
        String field = Stream.of(path, requireNonNullElse(cause.field(), ""))
                .filter(part -> !part.isEmpty())
                .collect(joining("."));
        return new Refusal(
                cause instanceof Ipv6Unsupported ? Problem.IPV6_UNSUPPORTED : Problem.INVALID_VALUE,
                field.isEmpty() ? null : field,
                String.valueOf(cause.getMessage()));
    }

    /** Refuses a whole file because some of its rows have errors. */
    public static Refusal ofRows(List<RowError> errors) {
        RowError first = errors.get(0);
        String count =
                errors.size() > MOST_ROW_ERRORS ? "more than " + MOST_ROW_ERRORS : Integer.toString(errors.size());
        Refusal refusal = new Refusal(
                Problem.INVALID_VALUE,
                "Nothing was imported. Row %d, %s: %s%s"
                        .formatted(
                                first.row(),
                                first.field(),
                                first.message(),
                                errors.size() > 1 ? " (the first of " + count + " errors)" : ""));
        refusal.rows = errors.stream().limit(MOST_ROW_ERRORS).toList();
        return refusal;
    }

    public static Refusal notFound(String what, Object id) {
        return new Refusal(Problem.NOT_FOUND, "There is no " + what + " " + InvalidValue.quote(id.toString()));
    }

    /** Refuses a request that exceeds a rate limit or a concurrency limit. */
    public static Refusal tooMany(String cause) {
        return new Refusal(Problem.TOO_MANY_REQUESTS, cause + "; wait, and send it again");
    }

    /** Runs the work. If it is refused, the refusal is recorded under this tenant in the audit trail. */
    public static <T> T concerning(String tenantName, Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            throw refusal.concerning(tenantName);
        }
    }

    /** Adds a more detailed message for the provider's staff, which may name devices and pools. */
    public Refusal forProvider(String wording) {
        providerDetail = wording;
        return this;
    }

    /** Sets the tenant under which the refusal is recorded in the audit trail. */
    public Refusal concerning(String tenantName) {
        tenant = tenantName;
        return this;
    }

    public List<RowError> rows() {
        return rows;
    }

    public Problem problem() {
        return problem;
    }

    public @Nullable String field() {
        return field;
    }

    public @Nullable String tenant() {
        return tenant;
    }

    /** Returns the detail, prefixed with the name of the field if there is one. */
    public String sentence(boolean seesDevices) {
        return (field == null ? "" : field + ": ") + detail(seesDevices);
    }

    public String detail(boolean seesDevices) {
        return seesDevices && providerDetail != null ? providerDetail : detail;
    }
}
