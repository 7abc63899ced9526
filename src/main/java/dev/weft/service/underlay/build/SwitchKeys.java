package dev.weft.service.underlay.build;

import java.util.Optional;

/** The keys by which the receiver of telemetry knows the switches. */
public interface SwitchKeys {
    /** None where Weft receives no telemetry. */
    Optional<String> ofSwitch(String name);
}
