package dev.weft.domain.ethernet;

import dev.weft.core.inventory.Fabric;
import java.util.Set;

/** The settings of a fabric that has no controller, and so list its switches. */
public interface DeclaredSwitches {
    Fabric fabric();

    Set<String> switchNames();
}
