package dev.weft.assurance.telemetry;

import static java.util.stream.Collectors.toMap;

import dev.weft.domain.baremetal.NicSettings;
import dev.weft.domain.ethernet.SwitchUnderlay;
import dev.weft.platform.http.BearerToken;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.service.instance.Instance;
import dev.weft.service.instance.Instances;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceResponse;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import io.opentelemetry.proto.metrics.v1.ResourceMetrics;
import io.opentelemetry.proto.metrics.v1.ScopeMetrics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Records the points of an OTLP export in the metric window, whether the export came over HTTP or gRPC. */
@Service
public class Receiver {
    public static final int MAX_BYTES = 8 << 20;

    private static final List<String> DEVICE_ATTRIBUTES = List.of("weft_switch", "net.host.name", "host.name");
    private static final int PARTS_OF_A_SWITCH = 1024;
    private static final int PARTS_OF_A_SERVER = 64;

    private enum Outcome {
        TAKEN,
        /** The point belongs to a metric that Weft does not keep. */
        IGNORED,
        REJECTED
    }

    private record Source(String device, int mostParts) {}

    private final MetricWindow window;
    private final SenderKeys keys;
    private final Instances instances;
    private final Map<String, Signal> signals;
    private final List<String> partAttributes;
    private final Map<String, String> railsByRdmaDevice;
    private final Map<Outcome, Counter> outcomes;

    Receiver(
            MetricWindow window,
            SenderKeys keys,
            Instances instances,
            TelemetrySettings settings,
            NicSettings nics,
            MeterRegistry meters) {
        this.window = window;
        this.keys = keys;
        this.instances = instances;
        this.signals = MetricNames.with(settings.metrics());
        this.partAttributes = settings.partAttributes();
        this.railsByRdmaDevice = nics.rails().stream()
                .collect(toMap(NicSettings.Rail::rdma, NicSettings.Rail::name, (one, other) -> one));
        this.outcomes = Stream.of(Outcome.values())
                .collect(toMap(
                        outcome -> outcome,
                        outcome -> Counter.builder("weft.telemetry.points")
                                .description("Data points received")
                                .tag("outcome", outcome.name().toLowerCase(Locale.ROOT))
                                .register(meters)));
    }

    Sender bearerOf(String authorization) {
        return senderOf(BearerToken.from(authorization));
    }

    /**
     * @param byHeader the sender that the Authorization header identifies, or null. A sender that cannot set the header
     *     puts its key in the resource attribute {@code weft_key}.
     */
    public ExportMetricsServiceResponse take(ExportMetricsServiceRequest export, @Nullable Sender byHeader) {
        Optional<Sender> bearer = Optional.ofNullable(byHeader);
        if (bearer.isEmpty() && export.getResourceMetricsCount() == 0) {
            throw unknownKey();
        }
        Map<Sender, Source> known = new HashMap<>();
        List<Optional<Source>> sources = export.getResourceMetricsList().stream()
                .map(resource -> resource.getResource().getAttributesList())
                .map(attributes -> sourceOf(
                        bearer.orElseGet(
                                () -> senderOf(OtlpParser.text(attributes, SwitchUnderlay.Collector.KEY_LABEL))),
                        attributes,
                        known))
                .toList();
        Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
        IntStream.range(0, sources.size()).forEach(i -> take(export.getResourceMetrics(i), sources.get(i), counts));
        outcomes.forEach((outcome, counter) ->
                counter.increment(counts.getOrDefault(outcome, 0L).doubleValue()));
        ExportMetricsServiceResponse.Builder reply = ExportMetricsServiceResponse.newBuilder();
        if (counts.containsKey(Outcome.REJECTED)) {
            reply.getPartialSuccessBuilder()
                    .setRejectedDataPoints(counts.getOrDefault(Outcome.REJECTED, 0L))
                    .setErrorMessage("A point needs a valid value, one of the attributes " + partAttributes
                            + ", from a collector one of the resource attributes " + DEVICE_ATTRIBUTES
                            + ", and room in the window");
        }
        return reply.build();
    }

    private void take(ResourceMetrics resource, Optional<Source> source, Map<Outcome, Long> counts) {
        long now = System.currentTimeMillis();
        for (ScopeMetrics scope : resource.getScopeMetricsList()) {
            for (Metric metric : scope.getMetricsList()) {
                Signal signal = signals.get(MetricNames.canonical(metric.getName()));
                for (NumberDataPoint point : OtlpParser.of(metric)) {
                    Outcome outcome = signal == null
                            ? Outcome.IGNORED
                            : OtlpParser.sample(metric, signal, point, now)
                                            .filter(sample -> source.isPresent() && keep(source.get(), point, sample))
                                            .isPresent()
                                    ? Outcome.TAKEN
                                    : Outcome.REJECTED;
                    counts.merge(outcome, 1L, Long::sum);
                }
            }
        }
    }

    private boolean keep(Source source, NumberDataPoint point, Sample sample) {
        return OtlpParser.attribute(point.getAttributesList(), partAttributes)
                .filter(part -> window.take(
                        source.device(), railsByRdmaDevice.getOrDefault(part, part), source.mostParts(), sample))
                .isPresent();
    }

    private Sender senderOf(String key) {
        return keys.senderOf(key).orElseThrow(Receiver::unknownKey);
    }

    /**
     * Finds the device that the metrics describe. Only a collector is trusted to name the device. For any other sender,
     * the key determines it.
     */
    private Optional<Source> sourceOf(Sender sender, List<KeyValue> resource, Map<Sender, Source> known) {
        return switch (sender.kind()) {
            case SWITCH -> Optional.of(new Source(sender.name(), PARTS_OF_A_SWITCH));
            case COLLECTOR ->
                OtlpParser.attribute(resource, DEVICE_ATTRIBUTES).map(device -> new Source(device, PARTS_OF_A_SWITCH));
            case INSTANCE -> Optional.of(known.computeIfAbsent(sender, this::nodeOf));
        };
    }

    private Source nodeOf(Sender instance) {
        return new Source(serverOf(instance).node(), PARTS_OF_A_SERVER);
    }

    Instance serverOf(Sender instance) {
        return instances.holding(List.of(UUID.fromString(instance.name()))).stream()
                .filter(server -> server.vpcId() != null)
                .findFirst()
                .orElseThrow(() -> new Refusal(Problem.UNAUTHENTICATED, "The key's instance has been released"));
    }

    private static Refusal unknownKey() {
        return new Refusal(
                Problem.UNAUTHENTICATED,
                "Send a telemetry key as \"Authorization: Bearer <key>\", or in the resource attribute "
                        + SwitchUnderlay.Collector.KEY_LABEL);
    }
}
