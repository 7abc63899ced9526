package dev.weft.domain.nvlink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.platform.http.Digest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The nodes of one NVLink domain, and who holds them.
 *
 * @param adopted the partitions that were made by hand and now belong to tenants, by tenant
 */
record DesiredDomain(String name, List<Tray> trays, Map<String, AdoptedPartition> adopted) {
    static final String PARKING_PREFIX = "weft-free-";
    static final String TENANT_PREFIX = "weft-tenant-";

    /** A controller reuses IDs, so the name must match too. */
    record AdoptedPartition(int id, String name) {
        boolean is(GpuPartition partition) {
            return id == partition.id() && name.equals(partition.name());
        }
    }

    /** The name has a digest, because a tenant's own text never reaches a device. */
    static String partitionName(String tenant) {
        return TENANT_PREFIX + Digest.of(tenant).substring(0, 16);
    }

    /** The subject of a repair that concerns the domain itself, and none of its servers. */
    static UUID idOf(String name) {
        return UUID.nameUUIDFromBytes(("nvlink " + name).getBytes(UTF_8));
    }

    Stream<TrayIntent.Holder> holders() {
        return trays.stream().flatMap(tray -> Stream.ofNullable(tray.holder()));
    }

    /** The tenants that hold a node here, in alphabetical order. */
    List<String> tenants() {
        return holders().map(TrayIntent.Holder::tenant).distinct().sorted().toList();
    }

    Optional<Tray> trayOf(UUID instanceId) {
        return trays.stream()
                .filter(tray ->
                        tray.holder() != null && tray.holder().instanceId().equals(instanceId))
                .findFirst();
    }
}
