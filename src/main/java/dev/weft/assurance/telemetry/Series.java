package dev.weft.assurance.telemetry;

/**
 * Keeps the last point of one series, and works out the increase to each next point. An increase that cannot be known
 * counts as zero.
 */
final class Series {
    final Signal signal;
    double value;
    double perSecond = Double.NaN;
    long heardMillis;

    private long sentMillis;
    private long epoch;
    private double beforeFall = Double.NaN;

    Series(Sample first, long now) {
        signal = first.signal();
        keep(first, now);
    }

    /**
     * Whether the sample is a duplicate or has arrived out of order. A sample that is a whole window or more behind
     * does not count as either, because it means that the sender's clock has been set back.
     */
    boolean isBehind(Sample sample, long windowMillis) {
        return sample.sentMillis() <= sentMillis && sentMillis - sample.sentMillis() < windowMillis;
    }

    double advance(Sample sample, long now, long windowMillis) {
        long elapsed = sample.sentMillis() - sentMillis;
        double growth = growthTo(sample);
        boolean known = elapsed > 0 && elapsed <= windowMillis && !Double.isNaN(growth);
        perSecond = known ? 1000 * growth / elapsed : Double.NaN;
        keep(sample, now);
        return known ? growth : 0;
    }

    /**
     * Returns the increase, or NaN if it is unknown. A counter can read zero while its source restarts and then resume
     * from its old value, so the value before a fall is remembered.
     */
    private double growthTo(Sample sample) {
        if (sample.isDelta()) {
            return sample.value();
        }
        if (sample.value() < value) {
            beforeFall = value;
            return Double.NaN;
        }
        if (sample.value() == value) {
            return 0;
        }
        double from = sample.value() >= beforeFall ? beforeFall : value;
        beforeFall = Double.NaN;
        return sample.epoch() == epoch ? sample.value() - from : Double.NaN;
    }

    private void keep(Sample sample, long now) {
        value = sample.signal().kind() == Signal.Kind.STATE && sample.value() != 1 ? 0 : sample.value();
        sentMillis = sample.sentMillis();
        epoch = sample.epoch();
        heardMillis = now;
    }
}
