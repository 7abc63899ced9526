package dev.weft.sandbox.nmx;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import dev.weft.platform.device.RawGrpc;
import dev.weft.platform.device.Tls;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.sandbox.nmx.NmxProto.ClientHello;
import dev.weft.sandbox.nmx.NmxProto.CreatePartitionRequest;
import dev.weft.sandbox.nmx.NmxProto.DeletePartitionRequest;
import dev.weft.sandbox.nmx.NmxProto.DomainStateInfo;
import dev.weft.sandbox.nmx.NmxProto.GetGpuInfoListResponse;
import dev.weft.sandbox.nmx.NmxProto.GetPartitionInfoListResponse;
import dev.weft.sandbox.nmx.NmxProto.Reply;
import dev.weft.sandbox.nmx.NmxProto.ServerHeader;
import dev.weft.sandbox.nmx.NmxProto.UpdatePartitionRequest;
import dev.weft.sandbox.sim.Call;
import dev.weft.sandbox.sim.Fault;
import dev.weft.sandbox.sim.Journal;
import dev.weft.sandbox.sim.SimulatedDevice;
import io.grpc.Grpc;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCredentials;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.boot.ssl.SslManagerBundle;

/**
 * The controllers of all NVLink domains, over gRPC with mutual TLS. They share one port, so the server name that the
 * caller used selects the domain.
 */
public final class NmxSimulator extends SimulatedDevice {
    /** A domain's controller is DOMAIN followed by this. */
    public static final String SUFFIX = ".nmx.invalid";

    private static final ServerHeader SUCCESS = header(1);
    private static final List<String> READS =
            List.of("Hello", "GetDomainStateInfo", "GetGpuInfoList", "GetPartitionInfoList");
    private static final List<String> WRITES =
            List.of("CreatePartition", "AddGpusToPartition", "RemoveGpusFromPartition", "DeletePartition");

    private final Map<String, Rack> racks = new LinkedHashMap<>();
    private final Set<String> greeted = new HashSet<>();
    private final Journal<Rack.Stored> journal;
    private final Server server;

    /** @param pem the server's certificate and key. It is also the only certificate that a client may present */
    public NmxSimulator(int port, Path file, List<Gpu> gpus, Path pem) throws IOException {
        journal = new Journal<>(file, Rack.Stored.class);
        gpus.stream()
                .collect(groupingBy(Gpu::domain, LinkedHashMap::new, toList()))
                .forEach((name, own) -> racks.put(name, new Rack(name, own, journal, this)));
        SslManagerBundle managers = new Tls(pem, pem, pem).bundle().getManagers();
        ServerCredentials credentials = TlsServerCredentials.newBuilder()
                .keyManager(managers.getKeyManagers())
                .trustManager(managers.getTrustManagers())
                .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
                .build();
        ServerServiceDefinition.Builder service = ServerServiceDefinition.builder("nmx_c.NMX_Controller");
        Stream.concat(READS.stream(), WRITES.stream())
                .forEach(method -> service.addMethod(
                        RawGrpc.method("nmx_c.NMX_Controller/" + method),
                        (call, headers) -> ServerCalls.<byte[], byte[]>asyncUnaryCall(
                                        (request, reply) -> exchange(call, method, request, reply))
                                .startCall(call, headers)));
        server = NettyServerBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), port), credentials)
                .addService(service.build())
                .build();
        try {
            server.start();
        } catch (IOException e) {
            throw portInUse(port, e);
        }
    }

    private void exchange(
            ServerCall<byte[], byte[]> call, String method, byte[] request, StreamObserver<byte[]> reply) {
        String domain = String.valueOf(call.getAuthority()).replace(SUFFIX, "");
        String connection = domain + " " + call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR);
        boolean write = WRITES.contains(method);
        Fault active;
        byte[] answer;
        synchronized (this) {
            active = admit(write);
            if (active == Fault.DOWN || !racks.containsKey(domain)) {
                reply.onError(
                        Status.UNAVAILABLE.withDescription("connection refused").asRuntimeException());
                return;
            }
            answer = (active == Fault.REJECT
                            ? replyOf(header(Refused.GENERIC))
                            : answer(rack(domain), connection, method, request))
                    .toByteArray();
        }
        handled(new Call(write ? "POST" : "GET", domain + "/" + method, Map.of(), Map.of(), ""));
        Runnable send = () -> {
            reply.onNext(answer);
            reply.onCompleted();
        };
        switch (active) {
            case LOSE_REPLY ->
                reply.onError(
                        Status.UNAVAILABLE.withDescription("connection reset").asRuntimeException());
            case SLOW ->
                CompletableFuture.delayedExecutor(LATE.toMillis(), TimeUnit.MILLISECONDS)
                        .execute(() -> {
                            if (!call.isCancelled()) {
                                send.run();
                            }
                        });
            default -> send.run();
        }
    }

    private MessageLite answer(Rack rack, String connection, String method, byte[] request) {
        try {
            if (method.equals("Hello")) {
                Refused.unless(ClientHello.parseFrom(request).getMajorVersion() == 2, Refused.VERSION_MISMATCH);
                greeted.add(connection);
            }
            Refused.unless(greeted.contains(connection), Refused.CONNECTION_NOT_VALID);
            return WRITES.contains(method) ? write(rack, method, request) : read(rack, method);
        } catch (Refused refused) {
            return replyOf(header(refused.code()));
        } catch (InvalidProtocolBufferException e) {
            return replyOf(header(Refused.BAD_PARAMETER));
        }
    }

    private static MessageLite read(Rack rack, String method) {
        return switch (method) {
            case "GetDomainStateInfo" ->
                DomainStateInfo.newBuilder()
                        .setServerHeader(SUCCESS)
                        .setControlPlaneState(rack.state())
                        .setNmxControllerHealth(1)
                        .build();
            case "GetGpuInfoList" ->
                GetGpuInfoListResponse.newBuilder()
                        .setServerHeader(SUCCESS)
                        .addAllGpuInfoList(rack.gpuInfos())
                        .build();
            case "GetPartitionInfoList" ->
                GetPartitionInfoListResponse.newBuilder()
                        .setServerHeader(SUCCESS)
                        .addAllPartitionInfoList(rack.partitionInfos())
                        .build();
            default -> replyOf(SUCCESS);
        };
    }

    private static MessageLite write(Rack rack, String method, byte[] request) throws InvalidProtocolBufferException {
        Refused.unless(rack.state() == Rack.CONFIGURED, Refused.NOT_CONFIGURED);
        switch (method) {
            case "CreatePartition" -> rack.create(CreatePartitionRequest.parseFrom(request));
            case "AddGpusToPartition" -> rack.add(UpdatePartitionRequest.parseFrom(request));
            case "RemoveGpusFromPartition" -> rack.remove(UpdatePartitionRequest.parseFrom(request));
            default -> rack.delete(DeletePartitionRequest.parseFrom(request));
        }
        return replyOf(SUCCESS);
    }

    private static ServerHeader header(int code) {
        return ServerHeader.newBuilder().setReturnCode(code).build();
    }

    private static Reply replyOf(ServerHeader header) {
        return Reply.newBuilder().setServerHeader(header).build();
    }

    public int port() {
        return server.getPort();
    }

    public Set<String> domains() {
        return Collections.unmodifiableSet(racks.keySet());
    }

    public Rack rack(String domain) {
        return requireNonNull(racks.get(domain));
    }

    /** Makes every client say Hello again, as a restart of the controllers does. */
    public synchronized void forgetConnections() {
        greeted.clear();
    }

    @Override
    protected JsonNode state() {
        ObjectNode state = JsonNodeFactory.instance.objectNode();
        ObjectNode domains = state.putObject("domains");
        racks.forEach((name, rack) -> {
            ArrayNode partitions = domains.putObject(name).putArray("partitions");
            for (Rack.Partition partition : rack.partitions()) {
                ObjectNode shown = partitions
                        .addObject()
                        .put("id", partition.id())
                        .put("name", partition.name())
                        .put("multicastGroups", partition.multicastGroups());
                ArrayNode nodes = shown.putArray("nodes");
                rack.gpus().stream()
                        .filter(gpu -> partition.uids().contains(gpu.uid()))
                        .map(Gpu::node)
                        .distinct()
                        .forEach(nodes::add);
                ArrayNode uids = shown.putArray("gpus");
                partition.uids().forEach(uid -> uids.add(Long.toUnsignedString(uid)));
            }
        });
        return state;
    }

    @Override
    public synchronized String tamper(String kind) {
        if (!Set.of("cross-tenant-gpu", "default-partition").contains(kind)) {
            throw new InvalidValue(
                    "kind", InvalidValue.quote(kind) + " is not one of cross-tenant-gpu, default-partition");
        }
        String domain = racks.keySet().stream()
                .filter(name -> !tenantsPartitions(rack(name)).isEmpty())
                .max(Comparator.comparingInt(
                        name -> Math.min(2, tenantsPartitions(rack(name)).size())))
                .orElseThrow(() -> new Refusal(Problem.WRONG_STATE, "No tenant has an NVLink partition yet"));
        Rack rack = rack(domain);
        if (kind.equals("default-partition")) {
            rack.factoryReset(false);
            return "Every GPU of " + domain + " is back in the default partition";
        }
        List<Rack.Partition> tenants = tenantsPartitions(rack);
        Rack.Partition into = tenants.get(0);
        Gpu stray = rack.gpus().stream()
                .filter(gpu -> tenants.size() > 1
                        ? tenants.get(1).uids().contains(gpu.uid())
                        : !into.uids().contains(gpu.uid()))
                .findFirst()
                .orElseThrow(() -> new Refusal(Problem.WRONG_STATE, "One tenant has every GPU of " + domain));
        rack.move(List.of(stray.uid()), into.name());
        return "A GPU of " + stray.node() + " is in partition " + into.name() + " of " + domain;
    }

    private static List<Rack.Partition> tenantsPartitions(Rack rack) {
        return rack.partitions().stream()
                .filter(partition -> partition.name().startsWith("weft-tenant-")
                        && !partition.uids().isEmpty())
                .toList();
    }

    @Override
    public void close() throws IOException {
        server.shutdownNow();
        journal.close();
    }
}
