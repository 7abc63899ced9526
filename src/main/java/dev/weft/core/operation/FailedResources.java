package dev.weft.core.operation;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import java.util.EnumSet;
import java.util.Set;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Limits the number of FAILED resources that a tenant can accumulate. A failed resource reserves nothing, so no quota
 * counts it, but it stays in the database until it is deleted.
 */
@Component
class FailedResources {
    private static final int MOST = 500;
    private static final Set<Operation.Kind> CREATING = EnumSet.of(
            Operation.Kind.CREATE_VPC,
            Operation.Kind.ALLOCATE_VPC,
            Operation.Kind.ADD_SUBNET,
            Operation.Kind.PROVISION_BARE_METAL,
            Operation.Kind.CREATE_CLUSTER);

    private final JdbcClient db;

    FailedResources(JdbcClient db) {
        this.db = db;
    }

    /**
     * Refuses new resources once the tenant is at the limit. Creations that are already running may still fail and
     * exceed the limit, but the quotas bound how many of those there can be.
     */
    @EventListener
    void refuseMore(OperationSubmitter.Accepting request) {
        if (CREATING.contains(request.reservation().kind())
                && countOf(request.reservation().tenant()) >= MOST) {
            throw new Refusal(
                            Problem.LIMIT_EXCEEDED,
                            "The tenant has %d or more FAILED VPCs, subnets, instances and clusters, which is the limit; delete them"
                                    .formatted(MOST))
                    .concerning(request.reservation().tenant());
        }
    }

    private int countOf(String tenant) {
        return db.sql("""
                        SELECT (SELECT count(*) FROM vpc WHERE tenant = :tenant AND status = 'FAILED')
                          + (SELECT count(*) FROM subnet s JOIN vpc ON vpc.id = s.vpc_id WHERE tenant = :tenant AND s.status = 'FAILED')
                          + (SELECT count(*) FROM instance WHERE tenant = :tenant AND status = 'FAILED' AND cluster_id IS NULL)
                          + (SELECT count(*) FROM cluster WHERE tenant = :tenant AND status = 'FAILED')""").param("tenant", tenant).query(Integer.class).single();
    }
}
