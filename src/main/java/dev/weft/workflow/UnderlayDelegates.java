package dev.weft.workflow;

import dev.weft.underlay.build.BuildSteps;
import dev.weft.underlay.cabling.CablingSteps;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the models of the underlay name. Running instances hold these names: never rename one. */
@Configuration(proxyBeanMethods = false)
class UnderlayDelegates {
    private final Steps steps;
    private final BuildSteps build;
    private final CablingSteps cabling;

    UnderlayDelegates(Steps steps, BuildSteps build, CablingSteps cabling) {
        this.steps = steps;
        this.build = build;
        this.cabling = cabling;
    }

    @Bean
    JavaDelegate compareUnderlay() {
        return steps.onDevice(build::compare);
    }

    @Bean
    Question underlayHasNextWave() {
        return steps.question(operation -> build.hasNextWave(operation.resourceId()));
    }

    @Bean
    Question underlayIsApproved() {
        return steps.question(operation -> build.isApproved(operation.resourceId()));
    }

    @Bean
    JavaDelegate applyWave() {
        return steps.onDevice(build::applyWave);
    }

    @Bean
    JavaDelegate checkSessions() {
        return steps.onDevice(build::checkSessions);
    }

    @Bean
    JavaDelegate recordWave() {
        return steps.onResource(build::recordWave);
    }

    @Bean
    JavaDelegate rollBackUnderlay() {
        return steps.onDevice(build::rollBack);
    }

    @Bean
    JavaDelegate discoverCables() {
        return steps.onDevice(cabling::discover);
    }

    @Bean
    JavaDelegate compareCables() {
        return steps.onOperation(cabling::compare);
    }

    @Bean
    Question cablingMatchesPlan() {
        return steps.question(operation -> cabling.matchesPlan(operation.resourceId()));
    }
}
