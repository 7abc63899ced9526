package dev.weft.platform.site;

import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Range;
import java.util.List;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Border leaves that hand VPCs to the firewall. Each VPC on the pair takes one tag, so the tags bound its VRFs.
 *
 * @param links one a leaf
 */
public record BorderPair(String name, Range handoffVlans, List<Link> links) {

    /**
     * The cable between a border leaf and the firewall. The leaf goes by its name in the controller.
     *
     * @param premisesPorts the leaf's ports on which circuits to tenants' premises may arrive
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
