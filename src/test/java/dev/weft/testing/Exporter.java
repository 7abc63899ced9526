package dev.weft.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.exporter.otlp.http.metrics.OtlpHttpMetricExporter;
import io.opentelemetry.exporter.otlp.metrics.OtlpGrpcMetricExporter;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.export.MetricExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A device that sends gauges through the OpenTelemetry SDK, whenever it is told to. */
public final class Exporter implements AutoCloseable {
    private final Map<String, Map<String, Double>> values = new ConcurrentHashMap<>();
    private final MetricExporter wire;
    private final InMemoryMetricReader reader = InMemoryMetricReader.create();
    private final SdkMeterProvider meters;

    private Exporter(MetricExporter wire, Attributes resource) {
        this.wire = wire;
        this.meters = SdkMeterProvider.builder()
                .setResource(Resource.create(resource))
                .registerMetricReader(reader)
                .build();
    }

    /** Creates an exporter that sends as Cumulus Linux does: over gRPC, with the key as a label. */
    public static Exporter asSwitch(Api admin, String key) {
        return new Exporter(
                OtlpGrpcMetricExporter.builder()
                        .setEndpoint(
                                "http://127.0.0.1:" + admin.get("telemetry").text("/grpcPort"))
                        .build(),
                Attributes.of(AttributeKey.stringKey("weft_key"), key));
    }

    public static Exporter overHttp(Api weft, String key, String claimedName) {
        return new Exporter(
                OtlpHttpMetricExporter.builder()
                        .setEndpoint(weft.url() + "/v1/metrics")
                        .addHeader("Authorization", "Bearer " + key)
                        .setCompression("gzip")
                        .build(),
                Attributes.of(AttributeKey.stringKey("host.name"), claimedName));
    }

    public static String key(Api caller, String field, String name) {
        return caller.post("telemetry/keys", "{'%s': '%s'}", field, name)
                .expect(200)
                .text("/key");
    }

    public Exporter set(String port, String metric, double value) {
        values.computeIfAbsent(metric, this::declare).put(port, value);
        return this;
    }

    private Map<String, Double> declare(String metric) {
        Map<String, Double> ports = new ConcurrentHashMap<>();
        meters.get("device")
                .gaugeBuilder(metric)
                .buildWithCallback(gauge -> ports.forEach((port, value) ->
                        gauge.record(value, Attributes.of(AttributeKey.stringKey("interface"), port))));
        return ports;
    }

    public boolean isTaken() {
        return wire.export(reader.collectAllMetrics())
                .join(30, TimeUnit.SECONDS)
                .isSuccess();
    }

    public Exporter send() {
        assertThat(isTaken()).isTrue();
        return this;
    }

    @Override
    public void close() {
        meters.close();
        wire.close();
    }
}
