package dev.weft.service.vpc;

import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.database.Json;
import dev.weft.platform.http.Etag;
import dev.weft.platform.security.AccessScope;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The steps that every change to a tenant's VPC, subnet, instance or cluster shares: checking the permission, locking
 * the resource and checking {@code If-Match}. Call it inside a transaction.
 *
 * @param <T> the resource that is locked, which for a subnet is its VPC
 */
public final class ResourceEditor<T> {

    /**
     * A resource whose row is locked until the transaction ends.
     *
     * @param name what the audit trail calls it
     */
    public record Locked<T>(T resource, Etag etag, String tenant, String name) {}

    private final AuditTrail audit;
    private final String editAction;
    private final BiFunction<AccessScope, UUID, Locked<T>> locker;

    /** @param locker locks the resource, and reports it as not found if it is outside the scope */
    public ResourceEditor(AuditTrail audit, String editAction, BiFunction<AccessScope, UUID, Locked<T>> locker) {
        this.audit = audit;
        this.editAction = editAction;
        this.locker = locker;
    }

    public T lock(Caller caller, UUID id, @Nullable String ifMatch) {
        return lockAndCheck(caller, id, ifMatch).resource();
    }

    /**
     * Makes and audits a change that needs no flow, and returns the changed resource.
     *
     * @param request the change as it was requested, for the audit trail
     * @param update stores the change
     */
    public T edit(Caller caller, UUID id, @Nullable String ifMatch, Record request, Runnable update) {
        Locked<T> before = lockAndCheck(caller, id, ifMatch);
        update.run();
        audit.done(
                caller.actor(),
                editAction,
                AuditEntry.Subject.of(before.tenant(), id),
                before.name() + ": " + Json.write(request));
        return lock(caller, id, null);
    }

    private Locked<T> lockAndCheck(Caller caller, UUID id, @Nullable String ifMatch) {
        Locked<T> locked = locker.apply(caller.require(Permission.CHANGE_NETWORKS), id);
        locked.etag().check(ifMatch);
        return locked;
    }
}
