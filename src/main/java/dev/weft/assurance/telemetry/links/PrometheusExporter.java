package dev.weft.assurance.telemetry.links;

import dev.weft.assurance.telemetry.MetricWindow;
import dev.weft.assurance.telemetry.Signal;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.service.instance.Instance;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Service;

/**
 * Writes the metric window in Prometheus' format. Each server's ports are labelled with the server's current tenant,
 * cluster and jobs.
 */
@Service
public class PrometheusExporter {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private static final Labels NOBODY = Labels.of("tenant", "", "cluster", "", "job", "", "node", "");

    private record Point(Labels labels, double value) {}

    private final MetricWindow window;
    private final LinkCollector cables;
    private final Workloads workloads;

    PrometheusExporter(MetricWindow window, LinkCollector cables, Workloads workloads) {
        this.window = window;
        this.cables = cables;
        this.workloads = workloads;
    }

    public void writeTo(OutputStream out) throws IOException {
        Map<CableEndpoint, Labels> owners = owners();
        Map<Signal, List<Point>> points = new EnumMap<>(Signal.class);
        window.forEach((part, values) -> {
            Labels labels =
                    owners.getOrDefault(part, NOBODY).merge(Labels.of("device", part.device(), "part", part.port()));
            values.forEach((signal, value) ->
                    points.computeIfAbsent(signal, first -> new ArrayList<>()).add(new Point(labels, value)));
        });
        PrometheusTextFormatWriter.create()
                .write(
                        out,
                        new MetricSnapshots(points.entrySet().stream()
                                .map(entry -> snapshot(entry.getKey(), entry.getValue()))
                                .toList()));
    }

    private Map<CableEndpoint, Labels> owners() {
        Workloads.Now now = workloads.read();
        Map<String, String> jobs = new HashMap<>();
        now.jobs()
                .forEach(job -> now.nodesOf(job)
                        .forEach(node -> jobs.merge(node, job.jobId(), (one, other) -> one + "," + other)));
        Map<CableEndpoint, Labels> owners = new HashMap<>();
        cables.ofServers().forEach(link -> {
            String node = link.lower().device();
            Optional<Instance> server = Optional.ofNullable(now.servers().get(node));
            Labels labels = Labels.of(
                    "tenant", server.map(Instance::tenant).orElse(""),
                    "cluster",
                            server.map(Instance::clusterId).map(UUID::toString).orElse(""),
                    "job", jobs.getOrDefault(node, ""),
                    "node", node);
            owners.put(link.upper(), labels);
            owners.put(link.lower(), labels);
        });
        return owners;
    }

    private static MetricSnapshot snapshot(Signal signal, List<Point> points) {
        String name = (signal.isOfPort() ? "weft_port_" : "weft_sensor_")
                + signal.name().toLowerCase(Locale.ROOT);
        if (signal.kind() == Signal.Kind.COUNT) {
            CounterSnapshot.Builder counter =
                    CounterSnapshot.builder().name(name).help(signal.help());
            points.forEach(point -> counter.dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                    .labels(point.labels())
                    .value(point.value())
                    .build()));
            return counter.build();
        }
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(signal.help());
        points.forEach(point -> gauge.dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                .labels(point.labels())
                .value(point.value())
                .build()));
        return gauge.build();
    }
}
