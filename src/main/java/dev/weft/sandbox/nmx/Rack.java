package dev.weft.sandbox.nmx;

import dev.weft.sandbox.nmx.NmxProto.CreatePartitionRequest;
import dev.weft.sandbox.nmx.NmxProto.DeletePartitionRequest;
import dev.weft.sandbox.nmx.NmxProto.GpuInfo;
import dev.weft.sandbox.nmx.NmxProto.GpuLocation;
import dev.weft.sandbox.nmx.NmxProto.GpuResourceId;
import dev.weft.sandbox.nmx.NmxProto.LocationInfo;
import dev.weft.sandbox.nmx.NmxProto.PartitionAttr;
import dev.weft.sandbox.nmx.NmxProto.PartitionId;
import dev.weft.sandbox.nmx.NmxProto.PartitionInfo;
import dev.weft.sandbox.nmx.NmxProto.UpdatePartitionRequest;
import dev.weft.sandbox.sim.Journal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One NVLink domain, and the rules for its partitions. Its methods also let a test act as a person or as a fault. */
public final class Rack {
    public static final int DEFAULT = 32766;
    static final int CONFIGURED = 3;

    private static final int MULTICAST_GROUPS = 1024;

    public record Partition(int id, String name, boolean byLocation, int multicastGroups, List<Long> uids) {
        Partition with(Stream<Long> next) {
            return new Partition(id, name, byLocation, multicastGroups, next.toList());
        }
    }

    /** The stored form of all of a domain's partitions. */
    record Stored(List<Partition> partitions) {}

    private final String name;
    private final List<Gpu> gpus;
    private final Journal<Stored> journal;
    private final Object lock;
    private final Set<String> unlisted = new HashSet<>();
    private int state = CONFIGURED;

    Rack(String name, List<Gpu> gpus, Journal<Stored> journal, Object lock) {
        this.name = name;
        this.gpus = new ArrayList<>(gpus);
        this.journal = journal;
        this.lock = lock;
        if (journal.get(name).isEmpty()) {
            factoryReset(false);
        }
    }

    /** Deletes every partition, and puts all GPUs into the default one. Real ones come in both types. */
    public void factoryReset(boolean byLocation) {
        synchronized (lock) {
            journal.put(
                    name,
                    new Stored(List.of(new Partition(
                            DEFAULT,
                            "Default Partition",
                            byLocation,
                            MULTICAST_GROUPS,
                            gpus.stream().map(Gpu::uid).toList()))));
        }
    }

    public List<Partition> partitions() {
        synchronized (lock) {
            return journal.get(name).orElseThrow().partitions();
        }
    }

    public List<Gpu> gpus() {
        synchronized (lock) {
            return List.copyOf(gpus);
        }
    }

    public List<Long> uidsOf(String node) {
        return gpus().stream()
                .filter(gpu -> gpu.node().equals(node))
                .map(Gpu::uid)
                .toList();
    }

    public Optional<Partition> partitionOf(long uid) {
        return partitions().stream()
                .filter(partition -> partition.uids().contains(uid))
                .findFirst();
    }

    /** Moves GPUs into the partition of this name, which is created if need be. A null leaves them in none. */
    public void move(List<Long> uids, @Nullable String to) {
        synchronized (lock) {
            partitions()
                    .forEach(partition ->
                            store(partition.with(partition.uids().stream().filter(uid -> !uids.contains(uid)))));
            if (to != null) {
                Partition partition = named(to).orElse(new Partition(freeId(), to, false, 0, List.of()));
                store(partition.with(Stream.concat(partition.uids().stream(), uids.stream())));
            }
        }
    }

    /** Leaves a node's GPUs out of the list of GPUs, as a controller may while their tray is off. */
    public void setListed(String node, boolean listed) {
        synchronized (lock) {
            if (listed) {
                unlisted.remove(node);
            } else {
                unlisted.add(node);
            }
        }
    }

    /** Gives a node's GPUs other UIDs, until the simulator stops. The old UIDs stay in their partitions. */
    public void replaceTray(String node) {
        synchronized (lock) {
            gpus.replaceAll(gpu -> gpu.node().equals(node)
                    ? new Gpu(name, node, gpu.tray(), gpu.module(), gpu.uid() + (1L << 40))
                    : gpu);
        }
    }

    /** Sets the control plane's state, by NMX-C's number for it. */
    public void setState(int next) {
        synchronized (lock) {
            state = next;
        }
    }

    int state() {
        return state;
    }

    List<GpuInfo> gpuInfos() {
        return gpus.stream()
                .filter(gpu -> !unlisted.contains(gpu.node()))
                .map(gpu -> {
                    GpuInfo.Builder info = GpuInfo.newBuilder()
                            .setLoc(LocationInfo.newBuilder()
                                    .setChassisSerialNumber("CHASSIS-" + name)
                                    .setTrayIndex(gpu.tray())
                                    .setLocation(gpu.slot().getLoc()))
                            .setGpuId(gpu.module())
                            .setGpuUid(gpu.uid());
                    partitionOf(gpu.uid()).ifPresent(partition -> info.setPartitionId(idOf(partition)));
                    return info.build();
                })
                .toList();
    }

    List<PartitionInfo> partitionInfos() {
        return partitions().stream()
                .map(partition -> {
                    PartitionInfo.Builder info = PartitionInfo.newBuilder()
                            .setPartitionId(idOf(partition))
                            .setName(partition.name())
                            .setNumGpus(partition.uids().size())
                            .setPartitionType(partition.byLocation() ? 1 : 2)
                            .setAttr(PartitionAttr.newBuilder().setMulticastGroupsLimit(partition.multicastGroups()));
                    return partition.byLocation()
                            ? info.addAllGpuLocationList(gpus.stream()
                                            .filter(gpu -> partition.uids().contains(gpu.uid()))
                                            .map(Gpu::slot)
                                            .toList())
                                    .build()
                            : info.addAllGpuUidList(partition.uids()).build();
                })
                .toList();
    }

    void create(CreatePartitionRequest request) {
        Refused.unless(request.getName().matches("\\p{ASCII}{1,255}"), Refused.BAD_PARAMETER);
        Refused.unless(named(request.getName()).isEmpty(), Refused.NAME_IN_USE);
        boolean byLocation = request.getGpuResourceIdList().stream().anyMatch(GpuResourceId::hasGpuLocation);
        List<Long> uids = request.getGpuResourceIdList().stream()
                .map(id -> byLocation ? uidAt(id.getGpuLocation()) : id.getGpuUid())
                .toList();
        requireFree(uids);
        int groups = request.getAttr().getMulticastGroupsLimit();
        Refused.unless(groups % 4 == 0, Refused.BAD_PARAMETER);
        Refused.unless(
                groups
                                + partitions().stream()
                                        .mapToInt(Partition::multicastGroups)
                                        .sum()
                        <= MULTICAST_GROUPS,
                Refused.RESOURCE_EXHAUSTED);
        store(new Partition(freeId(), request.getName(), byLocation, groups, uids));
    }

    void add(UpdatePartitionRequest request) {
        Partition partition = find(request.getPartitionId(), request.getName());
        List<Long> uids = uidsOf(request, partition);
        requireFree(uids);
        store(partition.with(Stream.concat(partition.uids().stream(), uids.stream())));
    }

    void remove(UpdatePartitionRequest request) {
        Partition partition = find(request.getPartitionId(), request.getName());
        List<Long> uids = uidsOf(request, partition);
        Refused.unless(partition.uids().containsAll(uids), Refused.RESOURCE_NOT_IN_USE);
        store(partition.with(partition.uids().stream().filter(uid -> !uids.contains(uid))));
    }

    void delete(DeletePartitionRequest request) {
        Partition partition = find(request.getPartitionId(), request.getName());
        journal.put(
                name,
                new Stored(partitions().stream()
                        .filter(other -> other.id() != partition.id())
                        .toList()));
    }

    private List<Long> uidsOf(UpdatePartitionRequest request, Partition partition) {
        Refused.unless(
                (request.getLocationListCount() > 0) == partition.byLocation()
                        && (request.getGpuUidCount() > 0) != partition.byLocation(),
                Refused.BAD_PARAMETER);
        return partition.byLocation()
                ? request.getLocationListList().stream().map(this::uidAt).toList()
                : request.getGpuUidList();
    }

    private long uidAt(GpuLocation slot) {
        return gpus.stream()
                .filter(gpu -> gpu.slot().equals(slot))
                .findFirst()
                .orElseThrow(() -> new Refused(Refused.BAD_PARAMETER))
                .uid();
    }

    private void requireFree(List<Long> uids) {
        Refused.unless(gpus.stream().map(Gpu::uid).toList().containsAll(uids), Refused.BAD_PARAMETER);
        Refused.unless(uids.stream().allMatch(uid -> partitionOf(uid).isEmpty()), Refused.RESOURCE_IN_USE);
    }

    private Partition find(PartitionId id, String partitionName) {
        if (id.getPartitionId() != 0) {
            return partitions().stream()
                    .filter(partition -> partition.id() == id.getPartitionId())
                    .findFirst()
                    .orElseThrow(() -> new Refused(Refused.ID_NOT_IN_USE));
        }
        Refused.unless(!partitionName.isEmpty(), Refused.BAD_PARAMETER);
        return named(partitionName).orElseThrow(() -> new Refused(Refused.NAME_NOT_IN_USE));
    }

    private Optional<Partition> named(String partitionName) {
        return partitions().stream()
                .filter(partition -> partition.name().equals(partitionName))
                .findFirst();
    }

    private int freeId() {
        return IntStream.range(1, DEFAULT)
                .filter(id -> partitions().stream().noneMatch(partition -> partition.id() == id))
                .findFirst()
                .orElseThrow();
    }

    private void store(Partition partition) {
        journal.put(
                name,
                new Stored(Stream.concat(
                                partitions().stream().filter(other -> other.id() != partition.id()),
                                Stream.of(partition))
                        .sorted(Comparator.comparingInt(Partition::id))
                        .toList()));
    }

    private static PartitionId idOf(Partition partition) {
        return PartitionId.newBuilder().setPartitionId(partition.id()).build();
    }
}
