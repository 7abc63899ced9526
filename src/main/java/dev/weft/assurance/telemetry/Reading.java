package dev.weft.assurance.telemetry;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One end of a link. Rates are the latest, and counts are those of the window.
 *
 * @param utilisation the busier direction's share of the link's speed
 * @param peakBuffer of any one traffic class, in the sender's unit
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
