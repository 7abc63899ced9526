package dev.weft.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.SandboxTest;
import org.camunda.bpm.engine.RuntimeService;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;

class IndexScanPluginTest extends SandboxTest {

    @Test
    void sequentialScansAreOffOnlyFromAnEngineCommandToTheEndOfItsTransaction() {
        for (int round = 0; round < 2; round++) {
            bean(TransactionTemplate.class).executeWithoutResult(transaction -> {
                assertThat(sequentialScans()).isEqualTo("on");

                bean(RuntimeService.class).createProcessInstanceQuery().count();

                assertThat(sequentialScans()).isEqualTo("off");
            });
        }
    }

    private static String sequentialScans() {
        return SQL.sql("SHOW enable_seqscan").query(String.class).single();
    }
}
