package dev.weft.assurance.telemetry;

import dev.weft.platform.device.RawGrpc;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCallHandler;
import io.grpc.ServerCredentials;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.web.ServerProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.WebServerSslBundle;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Receives OTLP over gRPC, with the same address and certificate as Weft's HTTP server. */
@Component
public class GrpcReceiver implements SmartLifecycle {
    private static final String SERVICE = "opentelemetry.proto.collector.metrics.v1.MetricsService";
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
    private static final int CALLS_ON_A_CONNECTION = 4;

    private final ExecutorService threads = Executors.newFixedThreadPool(4, new CustomizableThreadFactory("otlp-"));
    private final ExportAdmission exports;
    private final ServerProperties http;
    private final SslBundles bundles;
    private final @Nullable Integer configuredPort;
    private volatile @Nullable Server server;

    GrpcReceiver(ExportAdmission exports, TelemetrySettings settings, ServerProperties http, SslBundles bundles) {
        this.exports = exports;
        this.http = http;
        this.bundles = bundles;
        this.configuredPort = settings.grpcPort();
    }

    public Optional<Integer> port() {
        return Optional.ofNullable(server).map(Server::getPort);
    }

    @Override
    public void start() {
        if (configuredPort != null) {
            listen(configuredPort);
            bundle().ifPresent(name -> bundles.addBundleUpdateHandler(name, renewed -> port().ifPresent(this::listen)));
        }
    }

    private Optional<String> bundle() {
        return Optional.ofNullable(http.getSsl()).map(ssl -> ssl.getBundle());
    }

    private synchronized void listen(int port) {
        hangUp();
        ServerCredentials credentials = Ssl.isEnabled(http.getSsl())
                ? TlsServerCredentials.newBuilder()
                        .keyManager(WebServerSslBundle.get(http.getSsl(), bundles)
                                .getManagers()
                                .getKeyManagers())
                        .build()
                : InsecureServerCredentials.create();
        ServerCallHandler<byte[], byte[]> export = (call, headers) -> ServerCalls.<byte[], byte[]>asyncUnaryCall(
                        (request, reply) -> answer(request, headers.get(AUTHORIZATION), reply))
                .startCall(call, headers);
        try {
            server = NettyServerBuilder.forAddress(new InetSocketAddress(http.getAddress(), port), credentials)
                    .executor(threads)
                    .maxInboundMessageSize(Receiver.MAX_BYTES)
                    .maxConcurrentCallsPerConnection(CALLS_ON_A_CONNECTION)
                    .addService(ServerServiceDefinition.builder(SERVICE)
                            .addMethod(RawGrpc.method(SERVICE + "/Export"), export)
                            .build())
                    .build()
                    .start();
        } catch (IOException e) {
            throw new InvalidValue("weft.telemetry.grpc-port " + port + " cannot be used: " + e.getMessage());
        }
    }

    private void answer(byte[] request, @Nullable String authorization, StreamObserver<byte[]> reply) {
        try {
            reply.onNext(exports.take(request, authorization).toByteArray());
            reply.onCompleted();
        } catch (IOException malformed) {
            reply.onError(Status.INVALID_ARGUMENT
                    .withDescription("The message is not a valid OTLP export")
                    .asException());
        } catch (Refusal refusal) {
            reply.onError(statusOf(refusal.problem())
                    .withDescription(refusal.sentence(false))
                    .asException());
        } catch (DataAccessException outage) {
            reply.onError(Status.UNAVAILABLE
                    .withDescription("The database cannot be read")
                    .asException());
        }
    }

    /** An exporter retries after UNAVAILABLE, and drops the export after either of the other two statuses. */
    private static Status statusOf(Problem problem) {
        return switch (problem) {
            case TOO_MANY_REQUESTS -> Status.UNAVAILABLE;
            case BODY_TOO_LARGE -> Status.RESOURCE_EXHAUSTED;
            default -> Status.UNAUTHENTICATED;
        };
    }

    private synchronized void hangUp() {
        Server old = server;
        server = null;
        try {
            if (old != null) {
                old.shutdownNow().awaitTermination(5, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void stop() {
        hangUp();
        threads.shutdown();
    }

    @Override
    public boolean isRunning() {
        return server != null;
    }
}
