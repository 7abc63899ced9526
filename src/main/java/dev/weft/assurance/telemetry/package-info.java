/**
 * Receives the switches' and adapters' metrics over OTLP, and keeps a short window of them in this instance's memory.
 * Uses the platform, the domain layer, {@code service.instance} and {@code service.underlay.build}.
 */
@NullMarked
package dev.weft.assurance.telemetry;

import org.jspecify.annotations.NullMarked;
