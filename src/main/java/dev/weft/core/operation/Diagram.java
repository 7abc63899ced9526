package dev.weft.core.operation;

import java.util.List;

/**
 * A BPMN model, with the path that one process instance has taken through it. Activities and sequence flows are
 * identified by their IDs in the XML.
 *
 * @param visited the activities that have been entered, and the sequence flows that have been taken
 * @param active the activities in which the process is now
 * @param interrupted the activities that the process left because of a refusal or a cancellation
 */
public record Diagram(String name, String xml, List<String> visited, List<String> active, List<String> interrupted) {}
