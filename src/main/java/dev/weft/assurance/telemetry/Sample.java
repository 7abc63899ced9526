package dev.weft.assurance.telemetry;

/**
 * One data point.
 *
 * @param series distinguishes the series that add up to one signal, such as the counters of each traffic class
 * @param sentMillis the point's time, by the sender's clock
 * @param epoch changes when the sender restarts its counter; 0 if the sender does not report that
 * @param isDelta whether the value is the increase since the last point, rather than a total
 */
record Sample(Signal signal, String series, double value, long sentMillis, long epoch, boolean isDelta) {}
