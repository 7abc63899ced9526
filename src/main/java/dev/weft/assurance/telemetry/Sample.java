package dev.weft.assurance.telemetry;

/**
 * One data point.
 *
 * @param series tells apart those that add up to one signal, such as the traffic classes' counters
 * @param sentMillis by the sender's clock
 * @param epoch changes when the sender starts counting afresh; 0 if it does not say
 * @param isDelta whether the value is the growth since the last point, rather than a total
 */
record Sample(Signal signal, String series, double value, long sentMillis, long epoch, boolean isDelta) {}
