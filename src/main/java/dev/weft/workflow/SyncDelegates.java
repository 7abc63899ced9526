package dev.weft.workflow;

import dev.weft.sync.Passes;
import dev.weft.sync.SyncRuns;
import dev.weft.sync.SyncSettings;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.camunda.bpm.engine.variable.Variables;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the sync's model names. Its business key is the target. Never rename one. */
@Configuration(proxyBeanMethods = false)
class SyncDelegates {

    @Bean
    JavaDelegate applyChanges(JobWorker worker, SyncRuns runs, Passes passes) {
        return execution -> {
            worker.keepLock();
            runs.allowIdling();
            passes.apply(execution.getProcessBusinessKey());
        };
    }

    @Bean
    JavaDelegate readBack(Passes passes) {
        return execution -> passes.readBack(execution.getProcessBusinessKey());
    }

    @Bean
    JavaDelegate wakeFlows(Answers answers) {
        return execution -> answers.deliver(execution.getProcessBusinessKey());
    }

    @Bean
    JavaDelegate checkQueue(SyncRuns runs, Passes passes) {
        return execution -> {
            String target = execution.getProcessBusinessKey();
            String queue = runs.finish(target) ? "empty" : passes.canApply(target) ? "due" : "waiting";
            execution.setVariable("queue", Variables.stringValue(queue, true));
        };
    }

    @Bean
    String pollInterval(SyncSettings settings) {
        return settings.pollInterval().toString();
    }
}
