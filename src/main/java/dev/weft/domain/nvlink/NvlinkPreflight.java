package dev.weft.domain.nvlink;

import dev.weft.core.inventory.Hardware;
import dev.weft.platform.site.SiteFinding;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares the inventory with what the controllers list, for {@code weft check}. It writes nothing. */
public record NvlinkPreflight(NvlinkDriver driver, List<Hardware> nodes) {
    /** @throws DeviceUnavailable if the domain's controller cannot be read */
    public List<SiteFinding> check(String domain) {
        ObservedDomain observed = driver.observe(domain);
        List<Tray> trays = nodes.stream()
                .filter(node -> domain.equals(node.nvlinkDomain()))
                .map(node -> new Tray(node.name(), node.nvlinkTray(), Set.of(), false, false, null))
                .toList();
        if (trays.isEmpty() && !nodes.isEmpty()) {
            return List.of(SiteFinding.of(
                    "NVLink domain " + domain,
                    "no node of the inventory is in it",
                    "Give it the name that its nodes have in nvlink_domain."));
        }
        DomainView view = new DomainView(new DesiredDomain(domain, trays, Map.of()), observed);
        return trays.stream()
                .flatMap(tray -> view.doubtAbout(tray).stream()
                        .map(doubt -> SiteFinding.of(
                                "node " + tray.node(),
                                doubt,
                                "Import its nvlink_domain and nvlink_tray as the controller has them.")))
                .toList();
    }
}
