package dev.weft.assurance.telemetry;

import dev.weft.platform.http.Upload;
import dev.weft.platform.limits.Bulkheads;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Decides, before an OTLP export is parsed, how many of its bytes may be read and whose limits it counts against. A
 * parsed export can take fifty times as much memory as its bytes, and a tenant's server can send one without a key.
 */
@Service
public class ExportAdmission {
    private static final int MAX_BYTES_OF_A_SERVER = 1 << 20;

    /** Opens the export's bytes. Reading them blocks for as long as the sender takes to send them. */
    @FunctionalInterface
    public interface Body {
        InputStream open() throws IOException;
    }

    /** Parses an export. */
    @FunctionalInterface
    public interface Format {
        ExportMetricsServiceRequest parse(byte[] bytes) throws IOException;
    }

    private final Receiver receiver;
    private final SenderKeys keys;
    private final Bulkheads bulkheads;
    private final UploadSlots uploads = new UploadSlots();

    ExportAdmission(Receiver receiver, SenderKeys keys, Bulkheads bulkheads) {
        this.receiver = receiver;
        this.keys = keys;
        this.bulkheads = bulkheads;
    }

    /**
     * Receives an export that is still arriving over HTTP. Exports without an Authorization header share one bulkhead,
     * because their sender is not known yet. They enter it only after they have arrived in full, so that a slow upload
     * delays no other sender.
     */
    public ExportMetricsServiceResponse take(Body body, Format format, @Nullable String authorization, String address)
            throws IOException {
        if (authorization != null) {
            return take(Bulkheads.Traffic.TELEMETRY_BY_HTTP, body, format, authorization);
        }
        byte[] export;
        Bulkheads.Permit slot = uploads.take(address);
        try (slot) {
            export = read(body, null);
        }
        Bulkheads.Permit permit = bulkheads.enter(Bulkheads.Traffic.TELEMETRY_BY_HTTP, null);
        try (permit) {
            return parseAndTake(export, format, null);
        }
    }

    private ExportMetricsServiceResponse take(
            Bulkheads.Traffic traffic, Body body, Format format, @Nullable String authorization) throws IOException {
        Sender bearer = authorization == null ? null : receiver.bearerOf(authorization);
        if (bearer != null && bearer.kind() != Sender.Kind.INSTANCE) {
            return parseAndTake(read(body, bearer), format, bearer);
        }
        Bulkheads.Permit permit = bulkheads.enter(
                traffic, bearer == null ? null : receiver.serverOf(bearer).tenant());
        try (permit) {
            return parseAndTake(read(body, bearer), format, bearer);
        }
    }

    /**
     * Receives an export that has already arrived in full over gRPC. A switch cannot set the Authorization header, so
     * an export that contains a valid switch or collector key skips the bulkhead of the unauthenticated senders.
     */
    ExportMetricsServiceResponse take(byte[] export, @Nullable String authorization) throws IOException {
        return authorization == null && keys.hasProvidersKey(export)
                ? parseAndTake(export, ExportMetricsServiceRequest::parseFrom, null)
                : take(
                        Bulkheads.Traffic.TELEMETRY_BY_GRPC,
                        () -> new ByteArrayInputStream(export),
                        ExportMetricsServiceRequest::parseFrom,
                        authorization);
    }

    private ExportMetricsServiceResponse parseAndTake(byte[] export, Format format, @Nullable Sender bearer)
            throws IOException {
        return receiver.take(format.parse(export), bearer);
    }

    private byte[] read(Body body, @Nullable Sender bearer) throws IOException {
        try (InputStream in = body.open()) {
            byte[] start = in.readNBytes(MAX_BYTES_OF_A_SERVER);
            boolean isProviders = bearer == null ? keys.hasProvidersKey(start) : bearer.kind() != Sender.Kind.INSTANCE;
            return Upload.readAtMost(
                    isProviders ? Receiver.MAX_BYTES : MAX_BYTES_OF_A_SERVER,
                    0,
                    new SequenceInputStream(new ByteArrayInputStream(start), in));
        }
    }
}
