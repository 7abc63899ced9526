package dev.weft.platform.database;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.SandboxTest;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;

class DatabaseOutageTest extends SandboxTest {
    private final TransactionTemplate transactions = bean(TransactionTemplate.class);

    @Test
    void aConnectionThatIsLostJustBeforeTheCommitIsAnOutage() {
        assertThatThrownBy(() -> transactions.executeWithoutResult(transaction -> {
                    int own = SQL.sql("SELECT pg_backend_pid()")
                            .query(Integer.class)
                            .single();
                    CompletableFuture.runAsync(() -> SQL.sql("SELECT pg_terminate_backend(?, 5000)")
                                    .param(own)
                                    .query()
                                    .singleRow())
                            .join();
                }))
                .matches(DatabaseOutage::explains);
    }

    @Test
    void anInvalidStatementIsNotAnOutage() {
        assertThatThrownBy(() -> transactions.executeWithoutResult(
                        transaction -> SQL.sql("SELECT 1 / 0").query().singleRow()))
                .matches(failure -> !DatabaseOutage.explains(failure));
    }
}
