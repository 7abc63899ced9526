package dev.weft.sandbox.sim;

import java.util.Optional;
import java.util.Set;

/**
 * The networks of one physical port.
 *
 * @param attached the networks that the controller has the port in, deployed or not
 * @param forwarding the networks that the switch has it in
 * @param bootsIn the network that a server gets when it sends untagged frames and no LACP
 */
public record PortState(Set<String> attached, Set<String> forwarding, Optional<String> bootsIn) {}
