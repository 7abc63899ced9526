package dev.weft.driver.nmx;

import dev.weft.domain.nvlink.GpuChange;
import dev.weft.domain.nvlink.GpuPartition;
import dev.weft.domain.nvlink.GpuUid;
import dev.weft.domain.nvlink.ObservedDomain;
import dev.weft.driver.nmx.NmxProto.Context;
import dev.weft.driver.nmx.NmxProto.CreatePartitionRequest;
import dev.weft.driver.nmx.NmxProto.DeletePartitionRequest;
import dev.weft.driver.nmx.NmxProto.DomainStateInfo;
import dev.weft.driver.nmx.NmxProto.GetDomainStateInfoRequest;
import dev.weft.driver.nmx.NmxProto.GetGpuInfoListRequest;
import dev.weft.driver.nmx.NmxProto.GetGpuInfoListResponse;
import dev.weft.driver.nmx.NmxProto.GetPartitionInfoListRequest;
import dev.weft.driver.nmx.NmxProto.GetPartitionInfoListResponse;
import dev.weft.driver.nmx.NmxProto.GpuResourceId;
import dev.weft.driver.nmx.NmxProto.PartitionAttr;
import dev.weft.driver.nmx.NmxProto.PartitionId;
import dev.weft.driver.nmx.NmxProto.UpdatePartitionRequest;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Reads and changes one domain. A read takes several calls, so this process does not write while it reads. */
final class NmxController {
    private static final int ALL_GPUS = 1;
    private static final int CONFIGURED = 3;
    private static final List<String> STATES = List.of(
            "undefined", "offline", "on standby", "configured", "timed out", "in error", "unconfigured", "degraded");
    private static final Map<Integer, String> BAD_HEALTH = Map.of(3, "unhealthy", 4, "reporting a corrupt database");
    /** Another instance of Weft may write between the two lists, so lists that disagree are read again. */
    private static final int READS = 3;

    private static final Context CONTEXT = Context.getDefaultInstance();

    private final NmxClient client;
    private final String gatewayId;
    private final int multicastGroups;

    NmxController(NmxClient client, String gatewayId, int multicastGroups) {
        this.client = client;
        this.gatewayId = gatewayId;
        this.multicastGroups = multicastGroups;
    }

    synchronized ObservedDomain observe() {
        requireConfigured();
        for (int read = 1; ; read++) {
            NmxListing listing = list();
            Optional<String> contradiction = listing.contradiction();
            if (contradiction.isEmpty()) {
                return listing.toDomain();
            }
            if (read == READS) {
                throw new DeviceUnavailable(client + " cannot be trusted: " + contradiction.get());
            }
        }
    }

    private void requireConfigured() {
        DomainStateInfo info = client.read(
                "GetDomainStateInfo",
                GetDomainStateInfoRequest.newBuilder()
                        .setContext(CONTEXT)
                        .setGatewayId(gatewayId)
                        .build(),
                DomainStateInfo.parser());
        int state = info.getControlPlaneState();
        if (state != CONFIGURED) {
            throw new DeviceUnavailable("The control plane of " + client + " is "
                    + (state >= 0 && state < STATES.size() ? STATES.get(state) : "in state " + state));
        }
        if (BAD_HEALTH.containsKey(info.getNmxControllerHealth())) {
            throw new DeviceUnavailable(client + " is " + BAD_HEALTH.get(info.getNmxControllerHealth()));
        }
    }

    private NmxListing list() {
        return new NmxListing(
                client.read(
                                "GetGpuInfoList",
                                GetGpuInfoListRequest.newBuilder()
                                        .setContext(CONTEXT)
                                        .setAttr(ALL_GPUS)
                                        .setGatewayId(gatewayId)
                                        .build(),
                                GetGpuInfoListResponse.parser())
                        .getGpuInfoListList(),
                client.read(
                                "GetPartitionInfoList",
                                GetPartitionInfoListRequest.newBuilder()
                                        .setContext(CONTEXT)
                                        .setGatewayId(gatewayId)
                                        .build(),
                                GetPartitionInfoListResponse.parser())
                        .getPartitionInfoListList());
    }

    synchronized Optional<Rejection> apply(GpuChange change, Fence fence) {
        ReturnCode code =
                switch (change.action()) {
                    case CREATE -> create(change, fence);
                    case ADD -> client.write("AddGpusToPartition", update(change), fence);
                    case REMOVE -> client.write("RemoveGpusFromPartition", update(change), fence);
                    case DELETE ->
                        client.write(
                                "DeletePartition",
                                DeletePartitionRequest.newBuilder()
                                        .setContext(CONTEXT)
                                        .setPartitionId(idOf(change.partition()))
                                        .setGatewayId(gatewayId)
                                        .build(),
                                fence);
                };
        return code.equals(ReturnCode.SUCCESS)
                ? Optional.empty()
                : Optional.of(new Rejection(change.summary(), code.isPassing(), client + " refused it with " + code));
    }

    /** The default partition holds every multicast group while it exists. A partition made meanwhile gets none. */
    private ReturnCode create(GpuChange change, Fence fence) {
        IntFunction<ReturnCode> create = groups -> client.write(
                "CreatePartition",
                CreatePartitionRequest.newBuilder()
                        .setContext(CONTEXT)
                        .setName(change.partition().name())
                        .addAllGpuResourceId(change.gpus().stream()
                                .map(gpu -> GpuResourceId.newBuilder()
                                        .setGpuUid(gpu.bits())
                                        .build())
                                .toList())
                        .setAttr(PartitionAttr.newBuilder().setMulticastGroupsLimit(groups))
                        .setGatewayId(gatewayId)
                        .build(),
                fence);
        int wanted = change.multicast() ? multicastGroups : 0;
        ReturnCode code = create.apply(wanted);
        return wanted > 0 && code.equals(ReturnCode.RESOURCE_EXHAUSTED) ? create.apply(0) : code;
    }

    /** NVIDIA describes reroute as true by default, but an omitted bool is false on the wire. */
    private UpdatePartitionRequest update(GpuChange change) {
        GpuPartition partition = change.partition();
        UpdatePartitionRequest.Builder request = UpdatePartitionRequest.newBuilder()
                .setContext(CONTEXT)
                .setGatewayId(gatewayId)
                .setReroute(true);
        if (partition.exists()) {
            request.setPartitionId(idOf(partition));
        } else {
            request.setName(partition.name());
        }
        return partition.byLocation()
                ? request.addAllLocationList(list().slotsOf(change.gpus())).build()
                : request.addAllGpuUid(change.gpus().stream().map(GpuUid::bits).toList())
                        .build();
    }

    private static PartitionId idOf(GpuPartition partition) {
        return PartitionId.newBuilder().setPartitionId(partition.id()).build();
    }
}
