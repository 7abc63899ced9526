package dev.weft.telemetry.web;

import dev.weft.access.AuditEntry;
import dev.weft.access.AuditTrail;
import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.api.Names;
import dev.weft.metal.Instances;
import dev.weft.net.InvalidValue;
import dev.weft.telemetry.GrpcReceiver;
import dev.weft.telemetry.Sender;
import dev.weft.telemetry.SenderKeys;
import dev.weft.telemetry.TelemetrySettings;
import dev.weft.telemetry.Window;
import dev.weft.telemetry.links.Exposition;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/telemetry")
@Tag(name = "Telemetry")
class TelemetryController {
    /** Just one of the three. */
    record KeyRequest(
            @Nullable UUID instanceId,
            @Nullable String switchName,
            @Nullable String collector) {
        KeyRequest {
            if (Stream.of(instanceId, switchName, collector)
                            .filter(Objects::nonNull)
                            .count()
                    != 1) {
                throw new InvalidValue("give one of instanceId, switchName and collector");
            }
        }
    }

    record TelemetryKey(String key) {}

    /** @param parts the ports and sensors that have reported to this instance within the window */
    record TelemetryStatus(@Nullable Integer grpcPort, long windowSeconds, int parts, int maxParts) {}

    private final SenderKeys keys;
    private final Instances instances;
    private final AuditTrail audit;
    private final Window window;
    private final GrpcReceiver grpc;
    private final TelemetrySettings settings;
    private final Exposition exposition;

    TelemetryController(
            SenderKeys keys,
            Instances instances,
            AuditTrail audit,
            Window window,
            GrpcReceiver grpc,
            TelemetrySettings settings,
            Exposition exposition) {
        this.keys = keys;
        this.instances = instances;
        this.audit = audit;
        this.window = window;
        this.grpc = grpc;
        this.settings = settings;
        this.exposition = exposition;
    }

    @GetMapping
    @Needs(Permission.READ_METRICS)
    @Operation(summary = "Show where this instance receives telemetry, and how full its window is")
    TelemetryStatus getTelemetry() {
        return new TelemetryStatus(
                grpc.port().orElse(null), settings.window().toSeconds(), window.size(), settings.maxParts());
    }

    @PostMapping("/keys")
    @Needs(Permission.CHANGE_NETWORKS)
    @Operation(summary = "Get the key with which an instance, a switch or a collector sends metrics")
    TelemetryKey getTelemetryKey(Caller caller, @RequestBody KeyRequest request) {
        Sender sender;
        String tenant = null;
        if (request.instanceId() != null) {
            tenant = instances
                    .get(caller.require(Permission.CHANGE_NETWORKS), request.instanceId())
                    .tenant();
            sender = new Sender(Sender.Kind.INSTANCE, request.instanceId().toString());
        } else {
            caller.require(Permission.MANAGE_SITE);
            sender = request.collector() == null
                    ? new Sender(Sender.Kind.SWITCH, Names.check(request.switchName(), "switchName"))
                    : new Sender(Sender.Kind.COLLECTOR, Names.check(request.collector(), "collector"));
        }
        String key = keys.of(sender);
        audit.done(
                caller.actor(),
                "telemetry.key",
                new AuditEntry.Subject(tenant, sender.name(), null),
                sender.toString());
        return new TelemetryKey(key);
    }

    @GetMapping("/metrics")
    @Needs(Permission.READ_METRICS)
    @Operation(
            summary = "The ports and sensors in Prometheus' text format, labelled with tenant, cluster, job and node")
    void getTelemetryMetrics(HttpServletResponse response) throws IOException {
        response.setContentType(Exposition.CONTENT_TYPE);
        exposition.writeTo(response.getOutputStream());
    }
}
