package dev.weft.domain.nvlink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Hardware;
import dev.weft.core.isolation.Inspection;
import dev.weft.core.isolation.NodeAdoption;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Hostlist;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the partition that adopted servers are already in their tenant's. It writes to no controller. */
record GpuAdoption(Trays trays, Set<String> managed) implements NodeAdoption {
    @Override
    public void adopt(Inspection inspection, String tenant, List<Hardware> nodes) {
        List<String> names = nodes.stream().map(Hardware::name).toList();
        domainsOf(nodes)
                .forEach(name -> adopt(NvlinkDomain.view(inspection, name).orElseThrow(), tenant, names));
    }

    @Override
    public void letGo(String tenant, List<Hardware> nodes) {
        Map<String, DesiredDomain> domains = trays.all();
        domainsOf(nodes).forEach(name -> letGo(requireNonNull(domains.get(name)), tenant));
    }

    private Stream<String> domainsOf(List<Hardware> nodes) {
        return nodes.stream()
                .flatMap(node -> Stream.ofNullable(node.nvlinkDomain()))
                .distinct()
                .filter(managed::contains);
    }

    /** @param view the domain as it was before the adoption */
    private void adopt(DomainView view, String tenant, Collection<String> nodes) {
        List<Tray> own = view.desired().trays().stream()
                .filter(tray -> nodes.contains(tray.node()))
                .toList();
        String domain = view.desired().name();
        own.forEach(tray -> view.doubtAbout(tray).ifPresent(doubt -> {
            throw unfit(doubt);
        }));
        if (view.desired().tenants().contains(tenant)) {
            throw new Refusal(
                    Problem.IN_USE,
                    "networks",
                    "%s has servers in its own partition in %s, and so cannot take another".formatted(tenant, domain));
        }
        Set<GpuUid> gpus =
                own.stream().flatMap(tray -> view.gpusOf(tray).stream()).collect(toSet());
        GpuPartition partition = view.partitions().stream()
                .filter(each -> each.members().equals(gpus) && !each.isDefault() && !each.byLocation())
                .findFirst()
                .orElseThrow(() -> unfit(
                        "in the NVLink domain %s, put the GPUs of %s and no others into one partition by UID; VRFs that share a partition are adopted together"
                                .formatted(
                                        domain,
                                        Hostlist.of(own.stream().map(Tray::node).toList()))));
        own.forEach(tray -> trays.record(domain, tray, view.gpusOf(tray)).ifPresent(other -> {
            throw unfit("the GPUs of " + tray.node() + " were last seen in " + other);
        }));
        trays.adopt(domain, tenant, partition);
    }

    /** @param domain the domain after the servers' records were deleted */
    private void letGo(DesiredDomain domain, String tenant) {
        if (domain.tenants().contains(tenant)) {
            throw new Refusal(
                    Problem.IN_USE,
                    "%s has other servers in the NVLink domain %s; release those first, or they would share a partition with unmanaged servers"
                            .formatted(tenant, domain.name()));
        }
        trays.forgetAdopted(domain.name(), tenant);
    }

    private static Refusal unfit(String reason) {
        return new Refusal(Problem.UNFIT_NETWORK, "networks", DeviceText.shorten(reason));
    }
}
