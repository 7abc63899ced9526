package dev.weft.service.ethernet;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.Orphan;
import dev.weft.core.isolation.OrphanScan;
import dev.weft.domain.ethernet.FabricDrivers;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.site.Site;
import dev.weft.service.vpc.FabricPoolValues;
import dev.weft.service.vpc.IdleNetworks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Finds orphans among the VRFs and management segments that Weft created on one Ethernet fabric. On the frontend, it also finds the pre-created
 * networks that the database has as free and that are in use.
 */
public record FabricOrphanScan(Fabric fabric, FabricDrivers drivers, IdleNetworks idle, JdbcClient db, Site site)
        implements OrphanScan {
    public static final String IDLE_NETWORK = "pre-created network ";

    @Override
    public String device() {
        return fabric.target();
    }

    @Override
    public List<Orphan> findOrphans() {
        if (!drivers.has(fabric)) {
            return List.of();
        }
        Set<String> known = new HashSet<>(known());
        Set<String> providers = managementVrfs();
        List<ObservedObject> seen = read(drivers.of(fabric).vrfs().stream()
                .filter(name -> name.matches(fabric.vrfPrefix() + "\\p{XDigit}{12}") || providers.contains(name))
                .collect(toSet()));
        known.addAll(known());
        List<Orphan> orphans = new ArrayList<>(seen.stream()
                .map(ObservedObject::object)
                .filter(object -> !providers.contains(object.vrf())
                        || FabricObject.Segment.isManagement(object.key().name()))
                .filter(object -> !known.contains(nameOf(object)))
                .flatMap(object ->
                        FabricPoolValues.of(object, site).map(poolValue -> Orphan.of(poolValue, nameOf(object))))
                .distinct()
                .toList());
        if (fabric == Fabric.FRONTEND) {
            idle.setAsideUsed(this::read)
                    .forEach((reference, why) -> orphans.add(new Orphan(IDLE_NETWORK + reference, why, null)));
        }
        return orphans;
    }

    /**
     * Tolerates one unreadable switch. Every VPC is on both leaves of a border pair, so one switch cannot hide a VPC.
     */
    private List<ObservedObject> read(Set<String> vrfs) {
        List<ObservedObject> seen = drivers.of(fabric).observe(new ReadScope(vrfs, Set.of(), Set.of()));
        List<ObservedObject> unread = seen.stream()
                .filter(one -> one.object() instanceof FabricObject.UnknownState unknown && unknown.leaf() != null)
                .toList();
        if (unread.size() > 1) {
            throw new DeviceUnavailable(DeviceText.shorten(unread.size() + " switches cannot be read: " + unread));
        }
        return seen;
    }

    private Set<String> managementVrfs() {
        return Stream.ofNullable(fabric == Fabric.FRONTEND ? site.serverNetworks() : null)
                .flatMap(networks -> Stream.ofNullable(networks.management().vrf()))
                .collect(toSet());
    }

    private static String nameOf(FabricObject object) {
        return object instanceof FabricObject.RoutedPort port && port.address() != null
                ? port.port() + " " + port.address().network()
                : object.key().name();
    }

    private Set<String> known() {
        return db.sql("""
                SELECT :prefix || right(id::text, 12) FROM vpc WHERE holds_ids
                UNION ALL SELECT segment FROM subnet WHERE holds_ids
                UNION ALL SELECT segment FROM management_segment
                UNION ALL SELECT :management || right(id::text, 12) FROM unregistered_network
                UNION ALL SELECT port || ' ' || link FROM routed_link""")
                .param("prefix", fabric.vrfPrefix())
                .param("management", FabricObject.Segment.MANAGEMENT_PREFIX)
                .query(String.class)
                .set();
    }
}
