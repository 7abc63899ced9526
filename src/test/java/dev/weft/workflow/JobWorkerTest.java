package dev.weft.workflow;

import static dev.weft.testing.TestTenant.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.core.sync.Reconciler;
import dev.weft.core.sync.SyncCommand;
import dev.weft.testing.SandboxTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;

class JobWorkerTest extends SandboxTest {

    /** A lock on a target's lease blocks its sync's thread, as a slow device would, and takes a connection too. */
    @Test
    void aVpcIsCreatedWhileTheSyncOfEveryOtherTargetIsStuck() throws SQLException {
        List<String> others = bean(Reconciler.class).targetNames().stream()
                .filter(target -> !target.equals("frontend"))
                .toList();
        Operation owner = bean(Operations.class)
                .get(UUID.fromString(customer.createVpc(WEB).approve().id()));
        SyncLauncher syncs = bean(SyncLauncher.class);

        try (Connection blocker = bean(DataSource.class).getConnection();
                Statement lock = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            lock.execute("SELECT FROM writer_lease WHERE target <> 'frontend' FOR UPDATE");
            try {
                bean(TransactionTemplate.class)
                        .executeWithoutResult(transaction -> others.forEach(target ->
                                syncs.requestWithoutWaiting(new SyncCommand(target, UUID.randomUUID(), false), owner)));
                await().until(() -> stuckSyncs() == others.size());

                assertThat(customer.readyVpc(WEB).vpc().text("/status")).isEqualTo("READY");
                assertThat(stuckSyncs()).isEqualTo(others.size());
            } finally {
                syncs.withdraw(owner);
                blocker.rollback();
            }
        }
    }

    private static int stuckSyncs() {
        return count("pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE 'UPDATE writer_lease%'");
    }
}
