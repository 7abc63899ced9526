package dev.weft.domain.ethernet;

import java.util.List;

/**
 * All that a fabric holds.
 *
 * @param objects what the driver could express in the neutral model
 * @param parts the configuration that those objects came from, and all the rest
 */
public record FabricSnapshot(List<ObservedObject> objects, List<ConfigPart> parts) {}
