package dev.weft.workflow;

import dev.weft.operation.Operation;
import dev.weft.perimeter.ApprovalDesk;
import dev.weft.perimeter.PerimeterSteps;
import org.camunda.bpm.engine.TaskService;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the perimeter's models name. Running instances hold these names: never rename one. */
@Configuration(proxyBeanMethods = false)
class PerimeterDelegates {

    private final Steps steps;
    private final PerimeterSteps perimeter;

    PerimeterDelegates(Steps steps, PerimeterSteps perimeter) {
        this.steps = steps;
        this.perimeter = perimeter;
    }

    @Bean
    JavaDelegate prepareOpening() {
        return steps.onOperation(perimeter::prepareOpening);
    }

    @Bean
    JavaDelegate prepareRemoval() {
        return steps.onOperation(perimeter::prepareRemoval);
    }

    @Bean
    Question needsFirewallAdmin() {
        return steps.question(perimeter::needsAdmin);
    }

    @Bean
    Question rulesConfirmed() {
        return steps.question(perimeter::isConfirmed);
    }

    @Bean
    Question operationCancelled() {
        return steps.question(Operation::cancelled);
    }

    @Bean
    JavaDelegate recordOpening() {
        return steps.onOperation(perimeter::recordOpening);
    }

    @Bean
    JavaDelegate recordRejection() {
        return steps.onOperation(perimeter::recordRejection);
    }

    @Bean
    JavaDelegate recordRemoval() {
        return steps.onOperation(perimeter::recordRemoval);
    }

    @Bean
    JavaDelegate withdrawApproval() {
        return steps.onOperation(perimeter::withdraw);
    }

    @Bean
    JavaDelegate withdrawOpenApprovals() {
        return steps.onOperation(perimeter::withdrawOpeningsFor);
    }

    @Bean
    JavaDelegate escalateApproval(ApprovalDesk desk, TaskService tasks) {
        return steps.onOperation(operation -> tasks.setPriority(desk.escalate(operation), ApprovalTask.OVERDUE));
    }

    @Bean
    String escalationCycle(ApprovalSettings settings) {
        return "R/" + settings.escalateAfter();
    }
}
