package dev.weft.driver.nmx;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.protobuf.UnknownFieldSet;
import dev.weft.domain.nvlink.GpuPartition;
import dev.weft.domain.nvlink.GpuUid;
import dev.weft.domain.nvlink.ObservedDomain;
import dev.weft.driver.nmx.NmxProto.GpuInfo;
import dev.weft.driver.nmx.NmxProto.GpuLocation;
import dev.weft.driver.nmx.NmxProto.PartitionInfo;
import dev.weft.platform.net.TrayPosition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A controller's two lists, which each say what partition a GPU is in. */
record NmxListing(List<GpuInfo> gpus, List<PartitionInfo> partitions) {
    private static final int BY_LOCATION = 1;

    /** A GPU whose tray is off may be listed without a UID, which identifies nothing. */
    NmxListing {
        gpus = gpus.stream().filter(gpu -> gpu.getGpuUid() != 0).toList();
    }

    ObservedDomain toDomain() {
        return new ObservedDomain(
                gpus.stream().collect(toMap(NmxListing::uidOf, NmxListing::trayOf)),
                partitions.stream().map(this::toPartition).toList());
    }

    /** Says where the lists contradict each other or themselves. */
    Optional<String> contradiction() {
        if (gpus.stream().map(NmxListing::uidOf).distinct().count() < gpus.size()) {
            return Optional.of("it lists one UID for two GPUs");
        }
        Map<GpuUid, Integer> partitionIds = new HashMap<>();
        for (PartitionInfo info : partitions) {
            GpuPartition partition = toPartition(info);
            if (info.getNumGpus() > partition.members().size() + partition.vacantSlots()) {
                return Optional.of(partition + " has " + info.getNumGpus() + " GPUs, and not all are listed");
            }
            for (GpuUid gpu : partition.members()) {
                if (partitionIds.put(gpu, partition.id()) != null) {
                    return Optional.of("GPU " + gpu + " is in two partitions");
                }
            }
        }
        return gpus.stream()
                .filter(gpu -> gpu.getPartitionId().getPartitionId() != partitionIds.getOrDefault(uidOf(gpu), 0))
                .map(gpu -> "its lists of GPUs and of partitions disagree about GPU " + uidOf(gpu))
                .findFirst();
    }

    /** The slots of those GPUs that are listed. */
    List<GpuLocation> slotsOf(Set<GpuUid> uids) {
        return gpus.stream()
                .filter(gpu -> uids.contains(uidOf(gpu)))
                .map(NmxListing::slotOf)
                .toList();
    }

    /** Some versions leave the type out, so a partition that lists only slots counts as one by location. */
    private GpuPartition toPartition(PartitionInfo info) {
        boolean byLocation = info.getPartitionType() == BY_LOCATION
                || (info.getPartitionType() == 0
                        && info.getGpuUidListCount() == 0
                        && info.getGpuLocationListCount() > 0);
        Set<GpuUid> members = info.getGpuUidListList().stream()
                .filter(uid -> uid != 0)
                .map(GpuUid::new)
                .collect(toCollection(TreeSet::new));
        Set<GpuLocation> slots = byLocation
                ? info.getGpuLocationListList().stream()
                        .map(NmxListing::knownPartOf)
                        .collect(toSet())
                : Set.of();
        List<GpuInfo> inSlots =
                gpus.stream().filter(gpu -> slots.contains(slotOf(gpu))).toList();
        inSlots.forEach(gpu -> members.add(uidOf(gpu)));
        return new GpuPartition(
                info.getPartitionId().getPartitionId(),
                info.getName(),
                members,
                byLocation,
                Math.max(0, slots.size() - inSlots.size()));
    }

    private static GpuLocation slotOf(GpuInfo gpu) {
        return knownPartOf(GpuLocation.newBuilder()
                .setLoc(gpu.getLoc().getLocation())
                .setGpuId(gpu.getGpuId())
                .build());
    }

    /** Drops the fields of later versions, which would make equal slots compare as different. */
    private static GpuLocation knownPartOf(GpuLocation slot) {
        return GpuLocation.newBuilder()
                .setGpuId(slot.getGpuId())
                .setLoc(slot.getLoc().toBuilder().setUnknownFields(UnknownFieldSet.getDefaultInstance()))
                .build();
    }

    private static GpuUid uidOf(GpuInfo gpu) {
        return new GpuUid(gpu.getGpuUid());
    }

    private static TrayPosition trayOf(GpuInfo gpu) {
        return new TrayPosition(gpu.getLoc().getChassisSerialNumber().strip(), (int)
                gpu.getLoc().getTrayIndex());
    }
}
