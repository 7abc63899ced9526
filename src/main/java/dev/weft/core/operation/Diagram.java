package dev.weft.core.operation;

import java.util.List;

/**
 * A model as one run has gone through it. Activities and flows go by their IDs in the XML.
 *
 * @param visited the activities that have been entered, and the flows that have been taken
 * @param active where it stands
 * @param interrupted the activities that it has left by a refusal or a cancel
 */
public record Diagram(String name, String xml, List<String> visited, List<String> active, List<String> interrupted) {}
