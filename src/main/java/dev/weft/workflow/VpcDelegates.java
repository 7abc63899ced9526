package dev.weft.workflow;

import dev.weft.vpc.SubnetSteps;
import dev.weft.vpc.VpcSteps;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the models of VPCs and subnets name. Running instances hold these names: never rename one. */
@Configuration(proxyBeanMethods = false)
class VpcDelegates {

    private final Steps steps;
    private final VpcSteps vpcs;
    private final SubnetSteps subnets;

    VpcDelegates(Steps steps, VpcSteps vpcs, SubnetSteps subnets) {
        this.steps = steps;
        this.vpcs = vpcs;
        this.subnets = subnets;
    }

    @Bean
    JavaDelegate createVrf() {
        return steps.onDevice(vpcs::createVrf);
    }

    @Bean
    JavaDelegate createSegments() {
        return steps.onDevice(vpcs::createSegments);
    }

    @Bean
    JavaDelegate markVpcReady() {
        return steps.onResource(vpcs::markReady);
    }

    @Bean
    JavaDelegate removeSegments() {
        return steps.onDevice(vpcs::removeSegments);
    }

    @Bean
    JavaDelegate removeVrf() {
        return steps.onDevice(vpcs::removeVrf);
    }

    @Bean
    Question vpcIsPrecreated() {
        return steps.question(operation -> vpcs.isPrecreated(operation.resourceId()));
    }

    @Bean
    JavaDelegate markVpcFailed() {
        return steps.onResource(vpcs::markFailed);
    }

    @Bean
    JavaDelegate forgetVpc() {
        return steps.onResource(vpcs::forget);
    }

    @Bean
    JavaDelegate createSegment() {
        return steps.onDevice(subnets::createSegment);
    }

    @Bean
    JavaDelegate markSubnetReady() {
        return steps.onResource(subnets::markReady);
    }

    @Bean
    JavaDelegate removeSegment() {
        return steps.onDevice(subnets::removeSegment);
    }

    @Bean
    JavaDelegate markSubnetFailed() {
        return steps.onResource(subnets::markFailed);
    }

    @Bean
    JavaDelegate forgetSubnet() {
        return steps.onResource(subnets::forget);
    }

    @Bean
    JavaDelegate applyNextAcl() {
        return steps.onDevice(subnets::applyNextAcl);
    }

    @Bean
    JavaDelegate settleAcl() {
        return steps.onResource(subnets::settleAcl);
    }
}
