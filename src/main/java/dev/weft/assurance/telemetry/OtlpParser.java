package dev.weft.assurance.telemetry;

import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.AggregationTemporality;
import io.opentelemetry.proto.metrics.v1.DataPointFlags;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import java.util.List;
import java.util.Optional;

/** Reads OTLP messages. */
final class OtlpParser {
    private static final List<String> LANES = List.of("tc", "pg", "sp", "swprio", "priority");
    private static final int LONGEST_NAME = 64;

    private OtlpParser() {}

    /** Returns the points of a sum or a gauge, because Cumulus sends its counters as gauges. Histograms are ignored. */
    static List<NumberDataPoint> of(Metric metric) {
        return metric.hasSum()
                ? metric.getSum().getDataPointsList()
                : metric.getGauge().getDataPointsList();
    }

    /** Converts a point to a sample. The result is empty if the point has no value, or an impossible one. */
    static Optional<Sample> sample(Metric metric, Signal signal, NumberDataPoint point, long nowMillis) {
        double value = point.hasAsInt() ? (double) point.getAsInt() : point.getAsDouble();
        if (!Double.isFinite(value)
                || (value < 0 && signal != Signal.TEMPERATURE)
                || (point.getFlags() & DataPointFlags.DATA_POINT_FLAGS_NO_RECORDED_VALUE_MASK_VALUE) != 0) {
            return Optional.empty();
        }
        String lane = attribute(point.getAttributesList(), LANES).orElse("");
        String name = MetricNames.canonical(metric.getName());
        return Optional.of(new Sample(
                signal,
                lane.isEmpty() ? name : name + "/" + lane,
                value,
                point.getTimeUnixNano() == 0 ? nowMillis : point.getTimeUnixNano() / 1_000_000,
                metric.hasSum() ? point.getStartTimeUnixNano() : 0,
                metric.getSum().getAggregationTemporality() == AggregationTemporality.AGGREGATION_TEMPORALITY_DELTA));
    }

    /** Returns the value of the first of these attributes that is present and short enough to use as a name. */
    static Optional<String> attribute(List<KeyValue> attributes, List<String> keys) {
        for (String key : keys) {
            String value = text(attributes, key);
            if (!value.isEmpty() && value.length() <= LONGEST_NAME) {
                return Optional.of(value);
            }
        }
        return Optional.empty();
    }

    /** Returns the attribute's value, or an empty string if it is absent. */
    static String text(List<KeyValue> attributes, String key) {
        for (KeyValue attribute : attributes) {
            if (attribute.getKey().equals(key)) {
                return attribute.getValue().hasIntValue()
                        ? Long.toString(attribute.getValue().getIntValue())
                        : attribute.getValue().getStringValue();
            }
        }
        return "";
    }
}
