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

    /** A reply lists no more of them. */
    public static final int MOST_ROW_ERRORS = 1000;

    private final Problem problem;
    private final String detail;
    private final @Nullable String field;
    private @Nullable String providerDetail;
    private @Nullable String tenant;
    private List<RowError> rows = List.of();

    /** @param detail shown to every caller, so it names no device */
    public Refusal(Problem problem, String detail) {
        this(problem, null, detail);
    }

    public Refusal(Problem problem, @Nullable String field, String detail) {
        super(detail, null, false, false);
        this.problem = problem;
        this.field = field;
        this.detail = detail;
    }

    /** @param path where in the request the value stood; empty for the request itself */
    public static Refusal invalid(String path, InvalidValue cause) {
        String field = Stream.of(path, requireNonNullElse(cause.field(), ""))
                .filter(part -> !part.isEmpty())
                .collect(joining("."));
        return new Refusal(
                cause instanceof Ipv6Unsupported ? Problem.IPV6_UNSUPPORTED : Problem.INVALID_VALUE,
                field.isEmpty() ? null : field,
                String.valueOf(cause.getMessage()));
    }

    /** Refuses a whole file for what is wrong in some of its rows. */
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

    /** For a rate, or a cap on concurrency, that has been reached. */
    public static Refusal tooMany(String cause) {
        return new Refusal(Problem.TOO_MANY_REQUESTS, cause + "; wait, and send it again");
    }

    /** Runs the work, and files its refusal, if any, under the tenant. */
    public static <T> T concerning(String tenantName, Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            throw refusal.concerning(tenantName);
        }
    }

    /** Adds the wording for the provider's staff, which may name devices and pools. */
    public Refusal forProvider(String wording) {
        providerDetail = wording;
        return this;
    }

    /** Files the refusal under a tenant in the audit trail. */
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

    /** The detail, after the field that it is about. */
    public String sentence(boolean seesDevices) {
        return (field == null ? "" : field + ": ") + detail(seesDevices);
    }

    public String detail(boolean seesDevices) {
        return seesDevices && providerDetail != null ? providerDetail : detail;
    }
}
