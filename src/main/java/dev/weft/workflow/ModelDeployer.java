package dev.weft.workflow;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.camunda.bpm.engine.RepositoryService;
import org.camunda.bpm.engine.repository.DeploymentBuilder;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.stereotype.Component;

/**
 * Deploys all models and forms together if any of them has changed. A running flow stays on its own deployment, which
 * includes the models that it calls and the forms that it shows.
 */
@Component
class ModelDeployer implements SmartInitializingSingleton {

    private final RepositoryService repository;

    ModelDeployer(RepositoryService repository) {
        this.repository = repository;
    }

    @Override
    public void afterSingletonsInstantiated() {
        DeploymentBuilder deployment =
                repository.createDeployment().name("weft").enableDuplicateFiltering(false);
        try {
            for (String pattern : List.of("classpath:processes/*.bpmn", "classpath:forms/*.form")) {
                for (Resource file : new PathMatchingResourcePatternResolver().getResources(pattern)) {
                    deployment.addInputStream(
                            file.getFilename(), new ByteArrayInputStream(file.getContentAsByteArray()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        deployment.deploy();
    }
}
