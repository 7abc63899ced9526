package dev.weft.workflow;

import static java.util.stream.Collectors.toSet;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.camunda.bpm.engine.RepositoryService;
import org.camunda.bpm.engine.repository.ProcessDefinition;
import org.camunda.bpm.model.bpmn.Bpmn;
import org.camunda.bpm.model.bpmn.BpmnModelInstance;
import org.camunda.bpm.model.bpmn.instance.ServiceTask;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.stereotype.Component;

/** Reads the deployed models. A deployed version never changes, so each is read once. */
@Component
class DeployedModels {
    private final Map<String, FlowGraph> graphs = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> topics = new ConcurrentHashMap<>();
    private final RepositoryService repository;
    private final BeanFactory beans;

    DeployedModels(RepositoryService repository, BeanFactory beans) {
        this.repository = repository;
        this.beans = beans;
    }

    /** Returns the model's latest version, on which a new operation would start. */
    FlowGraph latest(String key) {
        ProcessDefinition definition = repository
                .createProcessDefinitionQuery()
                .processDefinitionKey(key)
                .latestVersion()
                .singleResult();
        return graphs.computeIfAbsent(definition.getId(), id -> read(definition));
    }

    /** The topics of a model's device steps. */
    Set<String> topics(String definitionId) {
        return topics.computeIfAbsent(
                definitionId,
                id -> parse(id).getModelElementsByType(ServiceTask.class).stream()
                        .flatMap(task -> Stream.ofNullable(task.getCamundaTopic()))
                        .collect(toSet()));
    }

    private FlowGraph read(ProcessDefinition definition) {
        Function<String, FlowGraph> sameDeployment = key -> read(repository
                .createProcessDefinitionQuery()
                .deploymentId(definition.getDeploymentId())
                .processDefinitionKey(key)
                .singleResult());
        return new FlowGraphReader(definition.getId(), beans, sameDeployment).read(parse(definition.getId()));
    }

    /** The engine's own cached copy is a DOM, which is not safe to read from two threads. */
    private BpmnModelInstance parse(String definitionId) {
        return Bpmn.readModelFromStream(repository.getProcessModel(definitionId));
    }
}
