package dev.weft.driver.dms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import dev.weft.domain.baremetal.NicDriver;
import dev.weft.domain.baremetal.NicProfile;
import dev.weft.domain.baremetal.NicSettings;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.RawGrpc;
import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.ClientCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Talks to the DMS of a server at its management address, trusting only the certificates that were made for it. */
@Component
final class DmsDriver implements NicDriver {
    private static final Set<Status.Code> REFUSALS =
            Set.of(Status.Code.INVALID_ARGUMENT, Status.Code.NOT_FOUND, Status.Code.UNIMPLEMENTED);

    private final NicSettings settings;

    DmsDriver(NicSettings settings) {
        this.settings = settings;
    }

    @Override
    public Adapters connect(Host host) {
        return settings.loopbackPort() == null
                ? connect(host, host.address().toString(), NicSettings.DMS_PORT, mutualTls(host))
                : connect(host, "127.0.0.1", settings.loopbackPort(), InsecureChannelCredentials.create());
    }

    Adapters connect(Host host, String address, int port, ChannelCredentials credentials) {
        return new Connection(
                Grpc.newChannelBuilderForAddress(address, port, credentials)
                        .overrideAuthority(Host.nameOf(host.instance()))
                        .disableRetry()
                        .build(),
                settings.timeout());
    }

    ChannelCredentials mutualTls(Host host) {
        try {
            return TlsChannelCredentials.newBuilder()
                    .trustManager(new ByteArrayInputStream(
                            String.join("", host.certificates()).getBytes(UTF_8)))
                    .keyManager(
                            requireNonNull(settings.clientCertificateFile()).toFile(),
                            requireNonNull(settings.clientKeyFile()).toFile())
                    .build();
        } catch (IOException e) {
            throw new DeviceUnavailable(
                    "The client certificate of weft.supernics cannot be read: " + e.getMessage(), e);
        }
    }

    private record Connection(ManagedChannel channel, Duration timeout) implements Adapters {
        @Override
        public Map<String, String> read(NicSettings.Rail rail, List<String> paths) {
            List<String> fullPaths =
                    paths.stream().map(path -> under(rail, path)).toList();
            Map<String, String> values = Gnmi.values(parse(call("Get", Gnmi.get(rail.pci(), fullPaths))));
            return paths.stream()
                    .filter(path -> values.containsKey(under(rail, path)))
                    .collect(toMap(path -> path, path -> values.get(under(rail, path))));
        }

        @Override
        public void write(NicSettings.Rail rail, List<NicProfile.Setting> wanted, Fence fence) {
            Map<String, JsonNode> values = new LinkedHashMap<>();
            wanted.forEach(setting -> values.put(under(rail, setting.path()), setting.value()));
            fence.beforeWrite();
            // This may outlast the lease. A late write does no harm, since it can reach only this instance's own
            // server.
            call("Set", Gnmi.set(rail.pci(), values));
        }

        @Override
        public void resetPort(NicSettings.Rail rail, Fence fence) {
            for (JsonNode enabled : List.of(BooleanNode.FALSE, BooleanNode.TRUE)) {
                write(rail, List.of(new NicProfile.Setting("/config/enabled", enabled)), fence);
            }
        }

        private static String under(NicSettings.Rail rail, String path) {
            return "/interfaces/interface[name=" + rail.name() + "]" + path;
        }

        private static GnmiProto.GetResponse parse(byte[] reply) {
            try {
                return GnmiProto.GetResponse.parseFrom(reply);
            } catch (InvalidProtocolBufferException e) {
                throw new DeviceUnavailable("DMS's reply cannot be read: " + e.getMessage(), e);
            }
        }

        private byte[] call(String method, MessageLite request) {
            try {
                return ClientCalls.blockingUnaryCall(
                        channel,
                        RawGrpc.method("gnmi.gNMI/" + method),
                        CallOptions.DEFAULT.withDeadlineAfter(timeout),
                        request.toByteArray());
            } catch (StatusRuntimeException e) {
                String reason = "DMS answered a " + method + " with " + e.getMessage();
                throw REFUSALS.contains(e.getStatus().getCode())
                        ? new Batch.RejectedCall(false, reason)
                        : new DeviceUnavailable(reason, e);
            }
        }

        @Override
        public void close() {
            channel.shutdownNow();
        }
    }
}
