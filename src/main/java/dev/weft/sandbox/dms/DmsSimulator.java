package dev.weft.sandbox.dms;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.weft.platform.device.RawGrpc;
import dev.weft.sandbox.dms.GnmiProto.GetRequest;
import dev.weft.sandbox.dms.GnmiProto.GetResponse;
import dev.weft.sandbox.dms.GnmiProto.Notification;
import dev.weft.sandbox.dms.GnmiProto.Path;
import dev.weft.sandbox.dms.GnmiProto.SetRequest;
import dev.weft.sandbox.dms.GnmiProto.TypedValue;
import dev.weft.sandbox.dms.GnmiProto.Update;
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

/** Answers gNMI's Get and Set as DMS does, for each simulated server that is running and has started DMS. */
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

    /** @param commandLine gives the command line of an instance's dmsd, if it is running */
    public DmsSimulator(int port, Function<String, Optional<String>> commandLine) throws IOException {
        this.commandLine = commandLine;
        this.server = NettyServerBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
                        InsecureServerCredentials.create())
                .addService(ServerServiceDefinition.builder("gnmi.gNMI")
                        .addMethod(
                                RawGrpc.method("gnmi.gNMI/Get"),
                                handler((instance, request) -> get(instance, GetRequest.parseFrom(request))
                                        .toByteArray()))
                        .addMethod(
                                RawGrpc.method("gnmi.gNMI/Set"),
                                handler((instance, request) -> set(instance, SetRequest.parseFrom(request))))
                        .build())
                .build()
                .start();
    }

    private interface Method {
        byte[] answer(String instance, byte[] request) throws InvalidProtocolBufferException;
    }

    /** All servers share one port, so the host name that the caller used (gRPC's authority) selects the server. */
    private static ServerCallHandler<byte[], byte[]> handler(Method method) {
        return (call, headers) -> ServerCalls.<byte[], byte[]>asyncUnaryCall((request, reply) -> {
                    try {
                        String instance = String.valueOf(call.getAuthority()).replaceFirst("\\..*", "");
                        reply.onNext(method.answer(instance, request));
                        reply.onCompleted();
                    } catch (StatusRuntimeException refused) {
                        reply.onError(refused);
                    } catch (InvalidProtocolBufferException e) {
                        reply.onError(Status.INVALID_ARGUMENT.withCause(e).asRuntimeException());
                    }
                })
                .startCall(call, headers);
    }

    private synchronized GetResponse get(String instance, GetRequest request) {
        Map<String, String> values = valuesBehind(instance, request.getPrefix().getTarget());
        Notification.Builder found = Notification.newBuilder();
        for (Path path : request.getPathList()) {
            found.addUpdate(Update.newBuilder()
                    .setPath(path)
                    .setVal(TypedValue.newBuilder().setStringVal(values.getOrDefault(knownPath(path), "unset"))));
        }
        return GetResponse.newBuilder().addNotification(found).build();
    }

    /** Returns an empty SetResponse, whose encoding has no bytes. */
    private synchronized byte[] set(String instance, SetRequest request) {
        Map<String, String> values = valuesBehind(instance, request.getPrefix().getTarget());
        for (Update update : request.getUpdateList()) {
            String path = knownPath(update.getPath());
            String value = readBack(path, update.getVal());
            Matcher port = PORT_STATE.matcher(path);
            if (port.matches()) {
                setPort(instance, port.group(1), Boolean.parseBoolean(value), values);
            } else {
                values.put(path, value);
            }
        }
        values.keySet().removeIf(path -> path.endsWith(ignoredPath));
        return new byte[0];
    }

    /** Returns the server's settings, and refuses the call unless the server's dmsd was started for this adapter. */
    private Map<String, String> valuesBehind(String instance, String target) {
        String targets = commandLine
                .apply(instance)
                .orElseThrow(() ->
                        Status.UNAVAILABLE.withDescription("connection refused").asRuntimeException());
        if (target.isEmpty() || !targets.contains(target)) {
            throw Status.NOT_FOUND.withDescription("unknown target " + target).asRuntimeException();
        }
        return byInstance.computeIfAbsent(instance, it -> new TreeMap<>());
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

    /** DMS reports some values in another form than the one in which they are set. */
    private static String readBack(String path, TypedValue value) {
        if (value.hasBoolVal()) {
            boolean on = value.getBoolVal();
            return path.contains("priority") ? (on ? "1" : "0") : Boolean.toString(on);
        }
        String text = value.hasIntVal() ? Long.toString(value.getIntVal()) : value.getStringVal();
        return path.endsWith("trust-mode") ? "QOS_TRUST_MODE_" + text.toUpperCase(Locale.ROOT) : text;
    }

    private static String knownPath(Path path) {
        String text = path.getElemList().stream()
                .map(element -> "/" + element.getName()
                        + element.getKeyMap().entrySet().stream()
                                .map(key -> "[" + key.getKey() + "=" + key.getValue() + "]")
                                .collect(joining()))
                .collect(joining());
        if (!KNOWN.matcher(text).matches()) {
            throw Status.INVALID_ARGUMENT
                    .withDescription("unknown path " + text)
                    .asRuntimeException();
        }
        return text;
    }

    public int port() {
        return server.getPort();
    }

    /** Returns the instance's settings, by path. */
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

    /** Makes adapters accept writes to paths with this ending, but not keep the values. */
    public synchronized void ignore(String ending) {
        ignoredPath = ending;
    }

    @Override
    public void close() {
        server.shutdownNow();
    }
}
