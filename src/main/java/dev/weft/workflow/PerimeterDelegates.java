package dev.weft.workflow;

import dev.weft.operation.Operation;
import dev.weft.perimeter.ApprovalDesk;
import dev.weft.perimeter.OpeningSteps;
import dev.weft.perimeter.OutdatedTasks;
import dev.weft.perimeter.RemovalSteps;
import org.camunda.bpm.engine.TaskService;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the perimeter's models name. Running instances hold these names: never rename one. */
@Configuration(proxyBeanMethods = false)
class PerimeterDelegates {
    private final Steps steps;
    private final OpeningSteps openings;
    private final RemovalSteps removals;

    PerimeterDelegates(Steps steps, OpeningSteps openings, RemovalSteps removals) {
        this.steps = steps;
        this.openings = openings;
        this.removals = removals;
    }

    @Bean
    Question changeAddsAccess() {
        return steps.question(openings::addsAccess);
    }

    @Bean
    JavaDelegate prepareOpening() {
        return steps.onOperation(openings::prepare);
    }

    @Bean
    Question needsFirewallAdmin() {
        return steps.question(openings::needsAdmin);
    }

    @Bean
    Question rulesConfirmed() {
        return steps.question(openings::isConfirmed);
    }

    @Bean
    Question firewallIsAutomated() {
        return steps.question(openings::isAutomated);
    }

    @Bean
    Question operationCancelled() {
        return steps.question(Operation::cancelled);
    }

    @Bean
    JavaDelegate applyRules() {
        return steps.onDeviceFor(openings::apply);
    }

    @Bean
    JavaDelegate recordOpening() {
        return steps.onOperation(openings::record);
    }

    @Bean
    JavaDelegate recordRejection() {
        return steps.onOperation(openings::recordRejection);
    }

    @Bean
    JavaDelegate restoreRules() {
        return steps.onDeviceFor(openings::restore);
    }

    @Bean
    JavaDelegate dropRules() {
        return steps.onOperation(openings::drop);
    }

    @Bean
    JavaDelegate withdrawApproval() {
        return steps.onOperation(openings::withdraw);
    }

    @Bean
    JavaDelegate withdrawOpenApprovals(OutdatedTasks tasks) {
        return steps.onOperation(tasks::withdrawFor);
    }

    @Bean
    JavaDelegate prepareRemoval() {
        return steps.onOperation(removals::prepare);
    }

    @Bean
    Question needsFirewallDriver() {
        return steps.question(removals::needsDriver);
    }

    @Bean
    JavaDelegate withdrawRules() {
        return steps.onDeviceFor(removals::remove);
    }

    @Bean
    JavaDelegate recordRemoval() {
        return steps.onOperation(removals::record);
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
