package dev.weft.workflow;

import static org.awaitility.Awaitility.await;

import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.camunda.bpm.engine.test.assertions.bpmn.ProcessInstanceAssert;
import org.junit.jupiter.api.BeforeAll;

/** The base of the tests that follow a model's paths. They stop the job executor, and run the jobs one by one. */
abstract class ModelTest extends SandboxTest {
    static final ProcessEngine ENGINE = bean(ProcessEngine.class);

    @BeforeAll
    static void useTheSandboxEngine() {
        BpmnAwareTests.init(ENGINE);
    }

    static void pauseJobs() {
        await().until(() -> count("sync_target WHERE running") == 0);
        bean(JobWorker.class).stop();
        await().until(() ->
                ENGINE.getManagementService().createJobQuery().acquired().count() == 0);
    }

    static void resumeJobs() {
        bean(JobWorker.class).start();
    }

    /** Runs due jobs until the operation's own flow waits in the activity. */
    static void runTo(StartedOperation operation, String activity) {
        await().until(() -> {
            if (ENGINE.getRuntimeService()
                    .getActiveActivityIds(instanceId(operation))
                    .contains(activity)) {
                return true;
            }
            ENGINE.getManagementService()
                    .createJobQuery()
                    .executable()
                    .listPage(0, 1)
                    .forEach(BpmnAwareTests::execute);
            return false;
        });
    }

    static String instanceId(StartedOperation operation) {
        return operation.read().text("/processInstanceId");
    }

    static ProcessInstanceAssert assertFlow(StartedOperation operation) {
        return assertInstance(instanceId(operation));
    }

    /** The instance of a model that the operation's flow has called. */
    static ProcessInstanceAssert assertCalled(StartedOperation operation, String model) {
        return assertInstance(ENGINE.getHistoryService()
                .createHistoricProcessInstanceQuery()
                .superProcessInstanceId(instanceId(operation))
                .processDefinitionKey(model)
                .singleResult()
                .getId());
    }

    /** The assertions take a running instance, and look an ended one up in the history by its ID. */
    static ProcessInstanceAssert assertInstance(String id) {
        ExecutionEntity instance = new ExecutionEntity();
        instance.setId(id);
        instance.setProcessInstanceId(id);
        return BpmnAwareTests.assertThat((ProcessInstance) instance);
    }

    /** Makes NDFC reject the next write. */
    static void refuseNextWrite() {
        NDFC.setFault(Fault.REJECT, 1);
    }
}
