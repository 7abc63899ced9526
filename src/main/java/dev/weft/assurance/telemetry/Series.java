package dev.weft.assurance.telemetry;

/** The last point of one series, and what each next one adds to it. Where that cannot be known, it adds nothing. */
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

    /** A repeat or a straggler. One that is far behind means that the sender's clock has been set back. */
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

    /** A counter can read zero while its source restarts, and then go on from where it was. */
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
