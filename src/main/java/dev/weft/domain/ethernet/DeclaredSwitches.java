package dev.weft.domain.ethernet;

import dev.weft.core.inventory.Fabric;
import java.util.Set;

/** The settings of a fabric without a controller. Such settings have to list the fabric's switches. */
public interface DeclaredSwitches {
    Fabric fabric();

    Set<String> switchNames();
}
