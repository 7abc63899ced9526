package dev.weft.platform.site;

import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Range;
import java.util.List;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * A pair of border leaves that connects VPCs to the firewall. Each VPC on the pair uses one hand-off VLAN, so the
 * number of those VLANs limits how many VRFs the pair can serve.
 *
 * @param links one for each leaf
 */
public record BorderPair(String name, Range handoffVlans, List<Link> links) {

    /**
     * The cable between a border leaf and the firewall. The leaf has the same name as in the controller.
     *
     * @param premisesPorts the leaf's ports that may carry circuits to tenants' on-premises networks
     */
    public record Link(
            String leaf,
            String port,
            String firewallInterface,
            @DefaultValue List<String> premisesPorts) {

        public Link {
            SettingChecks.all(
                    () -> SettingChecks.required(leaf, "a border link's leaf"),
                    () -> SettingChecks.required(port, "a border link's port"),
                    () -> SettingChecks.required(firewallInterface, "a border link's firewall-interface"));
            if (premisesPorts.stream().anyMatch(port::equalsIgnoreCase)) {
                throw new InvalidValue(
                        leaf + ":" + port + " leads to the firewall, and cannot be among its premises-ports");
            }
        }
    }

    public BorderPair {
        SettingChecks.all(
                () -> SettingChecks.required(name, "a border pair's name"),
                () -> SettingChecks.within(handoffVlans, "handoff-vlans of " + name, 2, 4094),
                () -> SettingChecks.required(links, "links of " + name));
    }
}
