package dev.weft.service.underlay.build;

import java.util.Optional;

/** Provides the keys with which switches authenticate to Weft's telemetry receiver. */
public interface SwitchKeys {
    /** Returns the switch's key, or empty if the site is not set up to receive telemetry. */
    Optional<String> ofSwitch(String name);
}
