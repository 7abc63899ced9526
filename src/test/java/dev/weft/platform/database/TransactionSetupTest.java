package dev.weft.platform.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.SandboxTest;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionSetupTest extends SandboxTest {

    @Test
    void codeOutsideATransactionKeepsNoConnectionBetweenItsQueries() {
        TransactionTemplate outside = new TransactionTemplate(bean(PlatformTransactionManager.class));
        outside.setPropagationBehavior(TransactionDefinition.PROPAGATION_NOT_SUPPORTED);

        outside.executeWithoutResult(none -> {
            assertThat(count("tenant")).isPositive();
            assertThat(TransactionSynchronizationManager.hasResource(bean(DataSource.class)))
                    .isFalse();
        });
    }
}
