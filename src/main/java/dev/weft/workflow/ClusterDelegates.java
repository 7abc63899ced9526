package dev.weft.workflow;

import dev.weft.cluster.ClusterSteps;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the models of clusters name. Running instances hold these names: never rename one. */
@Configuration(proxyBeanMethods = false)
class ClusterDelegates {
    private final Steps steps;
    private final ClusterSteps clusters;

    ClusterDelegates(Steps steps, ClusterSteps clusters) {
        this.steps = steps;
        this.clusters = clusters;
    }

    @Bean
    JavaDelegate settleNodes() {
        return steps.onDevice(clusters::settleNodes);
    }

    @Bean
    JavaDelegate replaceFailedNodes() {
        return steps.onResource(clusters::replaceFailedNodes);
    }

    @Bean
    Question clusterHasNewNodes() {
        return steps.question(operation -> clusters.hasNewNodes(operation.resourceId()));
    }

    @Bean
    JavaDelegate recordClusterResult() {
        return steps.onOperation(clusters::recordResult);
    }

    @Bean
    JavaDelegate releaseNewNodes() {
        return steps.onDevice(clusters::releaseNewNodes);
    }

    @Bean
    JavaDelegate recordClusterUndo() {
        return steps.onResource(clusters::recordUndo);
    }

    @Bean
    JavaDelegate forgetCluster() {
        return steps.onResource(clusters::forget);
    }
}
