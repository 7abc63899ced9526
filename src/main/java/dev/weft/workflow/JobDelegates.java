package dev.weft.workflow;

import dev.weft.job.JobSteps;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the models of jobs name. Running instances hold these names: never rename one. */
@Configuration(proxyBeanMethods = false)
class JobDelegates {
    private final Steps steps;
    private final JobSteps jobs;

    JobDelegates(Steps steps, JobSteps jobs) {
        this.steps = steps;
        this.jobs = jobs;
    }

    @Bean
    JavaDelegate restrictJob() {
        return steps.onDevice(jobs::restrict);
    }

    @Bean
    JavaDelegate markJobReady() {
        return steps.onResource(jobs::markReady);
    }

    @Bean
    JavaDelegate liftJobRestriction() {
        return steps.onDevice(jobs::lift);
    }

    @Bean
    JavaDelegate recycleJobTag() {
        return steps.onResource(jobs::recycleTag);
    }
}
