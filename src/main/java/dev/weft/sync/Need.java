package dev.weft.sync;

import java.util.UUID;

/**
 * What a device step asks for, once it has advanced a stage.
 *
 * @param subject the resource whose intent the target should hold
 * @param removal whether IDs are freed on the strength of the answer
 */
public record Need(String target, UUID subject, boolean removal) {}
