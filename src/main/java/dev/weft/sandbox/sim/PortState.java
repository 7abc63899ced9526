package dev.weft.sandbox.sim;

import java.util.Optional;
import java.util.Set;

/**
 * What is true of one physical port.
 *
 * @param attached the networks that the controller has the port in, deployed or not
 * @param forwarding the networks that the switch has it in
 * @param bootsIn the one in which a server lands that speaks no LACP and tags nothing
 */
public record PortState(Set<String> attached, Set<String> forwarding, Optional<String> bootsIn) {}
