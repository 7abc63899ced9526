package dev.weft.workflow;

import dev.weft.service.job.JobSteps;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the models of jobs use. Never rename one, because running flows refer to them by name. */
@Configuration(proxyBeanMethods = false)
class JobDelegates {
    private final DelegateFactory delegates;
    private final JobSteps jobs;

    JobDelegates(DelegateFactory delegates, JobSteps jobs) {
        this.delegates = delegates;
        this.jobs = jobs;
    }

    @Bean
    JavaDelegate restrictJob() {
        return delegates.onDevice(jobs::restrict);
    }

    @Bean
    JavaDelegate markJobReady() {
        return delegates.onResource(jobs::markReady);
    }

    @Bean
    JavaDelegate liftJobRestriction() {
        return delegates.onDevice(jobs::lift);
    }

    @Bean
    JavaDelegate recycleJobTag() {
        return delegates.onResource(jobs::recycleTag);
    }
}
