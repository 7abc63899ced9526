package dev.weft.assurance.telemetry;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The metrics of one end of a link. The rates are the latest ones, and the counts cover the window.
 *
 * @param utilisation the busier direction's share of the link's speed
 * @param peakBuffer the highest buffer occupancy of any one traffic class, in the sender's unit
 */
public record Reading(
        Instant heardAt,
        @Nullable Boolean up,
        @Nullable Double inBitsPerSecond,
        @Nullable Double outBitsPerSecond,
        @Nullable Double utilisation,
        long drops,
        long errors,
        long ecnMarks,
        long pauses,
        long peakBuffer) {}
