package dev.weft.workflow;

import dev.weft.border.Borders;
import dev.weft.border.PeeringSteps;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the models of peerings and borders name. Running instances hold these names: never rename one. */
@Configuration(proxyBeanMethods = false)
class BorderDelegates {
    private final Steps steps;
    private final PeeringSteps peerings;
    private final Borders borders;

    BorderDelegates(Steps steps, PeeringSteps peerings, Borders borders) {
        this.steps = steps;
        this.peerings = peerings;
        this.borders = borders;
    }

    @Bean
    Question peeringHasConsent() {
        return steps.question(operation -> peerings.hasConsent(operation.resourceId()));
    }

    @Bean
    JavaDelegate awaitConsent() {
        return steps.onOperation(operation -> peerings.awaitConsent(operation, true));
    }

    @Bean
    JavaDelegate stopAwaitingConsent() {
        return steps.onOperation(operation -> peerings.awaitConsent(operation, false));
    }

    @Bean
    JavaDelegate lapsePeering() {
        return steps.onOperation(peerings::lapse);
    }

    @Bean
    JavaDelegate placePeers() {
        return steps.onDevice(peerings::place);
    }

    @Bean
    JavaDelegate leakRoutes() {
        return steps.onDevice(peerings::leakRoutes);
    }

    @Bean
    JavaDelegate markPeeringActive() {
        return steps.onResource(peerings::markActive);
    }

    @Bean
    JavaDelegate withdrawRoutes() {
        return steps.onDevice(peerings::withdrawRoutes);
    }

    @Bean
    JavaDelegate retractPeers() {
        return steps.onDevice(peerings::retract);
    }

    @Bean
    JavaDelegate markPeeringFailed() {
        return steps.onResource(peerings::markFailed);
    }

    @Bean
    JavaDelegate forgetPeering() {
        return steps.onResource(peerings::forget);
    }

    @Bean
    JavaDelegate applyNextBorder() {
        return steps.onDevice(borders::applyNext);
    }

    @Bean
    JavaDelegate restoreBorder() {
        return steps.onDevice(borders::restore);
    }

    @Bean
    JavaDelegate settleBorder() {
        return steps.onResource(borders::settle);
    }
}
