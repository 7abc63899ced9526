package dev.weft.domain.ethernet;

/** A monitoring system that knows how the switches are cabled. */
public interface CableMonitor {

    /** @throws dev.weft.platform.device.DeviceUnavailable if the system cannot be read */
    CableSurvey survey();
}
