package dev.weft.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.core.operation.Diagram;
import dev.weft.core.operation.Operation;
import dev.weft.platform.database.Row;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.RepositoryService;
import org.camunda.bpm.engine.history.HistoricActivityInstance;
import org.camunda.bpm.engine.history.HistoricProcessInstance;
import org.camunda.bpm.model.bpmn.instance.ExclusiveGateway;
import org.camunda.bpm.model.bpmn.instance.SequenceFlow;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Traces an operation's path through its models. Once the engine has deleted its history, the steps come from the
 * operation's timeline.
 */
@Component
class DiagramService {
    private final ProcessEngine engine;
    private final JdbcClient db;

    DiagramService(ProcessEngine engine, JdbcClient db) {
        this.engine = engine;
        this.db = db;
    }

    List<Diagram> of(Operation operation) {
        List<Diagram> traced = Stream.ofNullable(operation.processInstanceId())
                .flatMap(id ->
                        engine
                                .getHistoryService()
                                .createHistoricProcessInstanceQuery()
                                .processInstanceId(id)
                                .list()
                                .stream())
                .flatMap(this::withCalled)
                .map(this::trace)
                .toList();
        return traced.isEmpty() ? fromTimeline(operation) : traced;
    }

    private Stream<HistoricProcessInstance> withCalled(HistoricProcessInstance instance) {
        return Stream.concat(
                Stream.of(instance),
                engine
                        .getHistoryService()
                        .createHistoricProcessInstanceQuery()
                        .superProcessInstanceId(instance.getId())
                        .orderByProcessInstanceStartTime()
                        .asc()
                        .list()
                        .stream()
                        .flatMap(this::withCalled));
    }

    private Diagram trace(HistoricProcessInstance instance) {
        List<HistoricActivityInstance> history = engine.getHistoryService()
                .createHistoricActivityInstanceQuery()
                .processInstanceId(instance.getId())
                .orderPartiallyByOccurrence()
                .asc()
                .list();
        List<String> entered = ids(history, activity -> true);
        List<String> left = ids(history, activity -> activity.getEndTime() != null && !activity.isCanceled());
        Stream<String> taken = engine
                .getRepositoryService()
                .getBpmnModelInstance(instance.getProcessDefinitionId())
                .getModelElementsByType(SequenceFlow.class)
                .stream()
                .filter(flow -> flow.getSource() instanceof ExclusiveGateway
                        ? Collections.indexOfSubList(
                                        entered,
                                        List.of(
                                                flow.getSource().getId(),
                                                flow.getTarget().getId()))
                                >= 0
                        : left.contains(flow.getSource().getId())
                                && entered.contains(flow.getTarget().getId()))
                .map(SequenceFlow::getId);
        return diagram(
                instance.getProcessDefinitionId(),
                Stream.concat(entered.stream(), taken).distinct().toList(),
                ids(history, activity -> activity.getEndTime() == null),
                ids(history, HistoricActivityInstance::isCanceled));
    }

    private static List<String> ids(List<HistoricActivityInstance> history, Predicate<HistoricActivityInstance> which) {
        return history.stream()
                .filter(which)
                .map(HistoricActivityInstance::getActivityId)
                .toList();
    }

    private List<Diagram> fromTimeline(Operation operation) {
        Row.Reader<Diagram> reader = row ->
                diagram(row.text("process_definition"), row.texts("visited"), List.of(), row.texts("interrupted"));
        return db.sql("""
                SELECT process_definition,
                  ARRAY(SELECT activity FROM operation_step WHERE operation_id = o.id) AS visited,
                  ARRAY(SELECT activity FROM operation_step s WHERE operation_id = o.id AND s.state = 'INTERRUPTED') AS interrupted
                FROM operation o WHERE id = ? AND process_definition IS NOT NULL""").param(operation.id()).query(reader).list();
    }

    private Diagram diagram(String definition, List<String> visited, List<String> active, List<String> interrupted) {
        RepositoryService models = engine.getRepositoryService();
        try (InputStream xml = models.getProcessModel(definition)) {
            return new Diagram(
                    models.getProcessDefinition(definition).getName(),
                    new String(xml.readAllBytes(), UTF_8),
                    visited,
                    active,
                    interrupted);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
