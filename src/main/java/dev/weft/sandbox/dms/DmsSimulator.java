package dev.weft.sandbox.dms;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import dev.weft.platform.device.RawGrpc;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.ServerCallHandler;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers gNMI's Get and Set for a server that is running and whose first boot started DMS, in DMS's own spellings. */
public final class DmsSimulator implements AutoCloseable {
    private static final Pattern KNOWN = Pattern.compile(
            "/interfaces/interface\\[name=[^\\]]+]/(nvidia/(qos|roce|cc)/.+|ethernet/nvidia/config/inter-packet-gap|config/enabled)");

    private static final String GAP = "/ethernet/nvidia/config/inter-packet-gap";
    private static final Pattern PORT_STATE = Pattern.compile("(/interfaces/interface\\[name=[^\\]]+])/config/enabled");

    /** @param gapInForce the inter-packet gap that was set when the port last came up */
    public record Port(boolean up, String gapInForce) {}

    private final Map<String, Map<String, String>> byInstance = new HashMap<>();
    private final Map<String, Map<String, Port>> portsByInstance = new HashMap<>();
    private final Function<String, Optional<String>> commandLine;
    private final Server server;
    private String ignoredPath = "none";
    private boolean failsNextPortUp;

    /** @param commandLine of the dmsd that runs for an instance, if one does */
    public DmsSimulator(int port, Function<String, Optional<String>> commandLine) throws IOException {
        this.commandLine = commandLine;
        this.server = NettyServerBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
                        InsecureServerCredentials.create())
                .addService(ServerServiceDefinition.builder("gnmi.gNMI")
                        .addMethod(RawGrpc.method("gnmi.gNMI/Get"), handler(false))
                        .addMethod(RawGrpc.method("gnmi.gNMI/Set"), handler(true))
                        .build())
                .build()
                .start();
    }

    /** The name by which a caller addresses a server says which one is meant. */
    private ServerCallHandler<byte[], byte[]> handler(boolean set) {
        return (call, headers) -> ServerCalls.<byte[], byte[]>asyncUnaryCall((request, reply) -> {
                    try {
                        reply.onNext(answer(
                                        String.valueOf(call.getAuthority()).replaceFirst("\\..*", ""),
                                        set,
                                        ByteString.copyFrom(request))
                                .toByteArray());
                        reply.onCompleted();
                    } catch (StatusRuntimeException refused) {
                        reply.onError(refused);
                    }
                })
                .startCall(call, headers);
    }

    private synchronized ByteString answer(String instance, boolean set, ByteString request) {
        String target = text(first(first(request, 1), 4));
        String targets = commandLine
                .apply(instance)
                .orElseThrow(() ->
                        Status.UNAVAILABLE.withDescription("connection refused").asRuntimeException());
        if (target.isEmpty() || !targets.contains(target)) {
            throw Status.NOT_FOUND.withDescription("unknown target " + target).asRuntimeException();
        }
        Map<String, String> values = byInstance.computeIfAbsent(instance, it -> new TreeMap<>());
        if (set) {
            for (ByteString update : all(request, 4)) {
                String path = spelled(first(update, 1));
                String value = readBack(path, first(update, 3));
                Matcher port = PORT_STATE.matcher(path);
                if (port.matches()) {
                    setPort(instance, port.group(1), Boolean.parseBoolean(value), values);
                } else {
                    values.put(path, value);
                }
            }
            values.keySet().removeIf(path -> path.endsWith(ignoredPath));
            return ByteString.EMPTY;
        }
        return field(
                1,
                ByteString.copyFrom(all(request, 2).stream()
                        .map(path -> field(
                                4,
                                field(1, path)
                                        .concat(field(
                                                3,
                                                field(
                                                        1,
                                                        ByteString.copyFromUtf8(
                                                                values.getOrDefault(spelled(path), "unset")))))))
                        .toList()));
    }

    /** The gap reads back as soon as it is set, but takes effect only when a port that is down comes up. */
    private void setPort(String instance, String name, boolean up, Map<String, String> values) {
        if (up && failsNextPortUp) {
            failsNextPortUp = false;
            throw Status.DEADLINE_EXCEEDED.asRuntimeException();
        }
        Map<String, Port> ports = portsByInstance.computeIfAbsent(instance, it -> new TreeMap<>());
        Port was = ports.getOrDefault(name, new Port(true, "unset"));
        ports.put(name, new Port(up, up && !was.up() ? values.getOrDefault(name + GAP, "unset") : was.gapInForce()));
    }

    private static String readBack(String path, ByteString value) {
        UnknownFieldSet typed = parse(value);
        if (typed.hasField(4)) {
            boolean on = typed.getField(4).getVarintList().get(0) == 1;
            return path.contains("priority") ? (on ? "1" : "0") : Boolean.toString(on);
        }
        String text =
                typed.hasField(2) ? typed.getField(2).getVarintList().get(0).toString() : text(first(value, 1));
        return path.endsWith("trust-mode") ? "QOS_TRUST_MODE_" + text.toUpperCase(Locale.ROOT) : text;
    }

    private static String spelled(ByteString path) {
        String text = all(path, 3).stream()
                .map(element -> "/" + text(first(element, 1))
                        + all(element, 2).stream()
                                .map(key -> "[" + text(first(key, 1)) + "=" + text(first(key, 2)) + "]")
                                .collect(joining()))
                .collect(joining());
        if (!KNOWN.matcher(text).matches()) {
            throw Status.INVALID_ARGUMENT
                    .withDescription("unknown path " + text)
                    .asRuntimeException();
        }
        return text;
    }

    private static ByteString field(int number, ByteString content) {
        return UnknownFieldSet.newBuilder()
                .mergeLengthDelimitedField(number, content)
                .build()
                .toByteString();
    }

    private static List<ByteString> all(ByteString message, int number) {
        return parse(message).getField(number).getLengthDelimitedList();
    }

    private static ByteString first(ByteString message, int number) {
        return all(message, number).stream().findFirst().orElse(ByteString.EMPTY);
    }

    private static String text(ByteString bytes) {
        return bytes.toStringUtf8();
    }

    private static UnknownFieldSet parse(ByteString message) {
        try {
            return UnknownFieldSet.parseFrom(message);
        } catch (InvalidProtocolBufferException e) {
            throw Status.INVALID_ARGUMENT.withCause(e).asRuntimeException();
        }
    }

    public int port() {
        return server.getPort();
    }

    /** By path. */
    public synchronized Map<String, String> valuesOf(String instance) {
        return Map.copyOf(byInstance.getOrDefault(instance, Map.of()));
    }

    /** The ports whose state has been set. */
    public synchronized List<Port> portsOf(String instance) {
        return List.copyOf(portsByInstance.getOrDefault(instance, Map.of()).values());
    }

    /** The next call that would bring a port up times out, and leaves it down. */
    public synchronized void failNextPortUp() {
        failsNextPortUp = true;
    }

    /** Adapters accept paths with this ending, and do not keep their values. */
    public synchronized void ignore(String ending) {
        ignoredPath = ending;
    }

    @Override
    public void close() {
        server.shutdownNow();
    }
}
