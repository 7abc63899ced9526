package dev.weft.domain.firewall;

import dev.weft.platform.net.Asn;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import org.jspecify.annotations.Nullable;

/**
 * A VPC's tagged link between the firewall and one border leaf, as the firewall sees it. Stored as JSON.
 *
 * @param firewallInterface unknown for a pre-created hand-off on a port that the site file does not name
 */
public record HandoffLink(
        @Nullable String firewallInterface,
        VlanId vlanTag,
        InterfaceAddress firewallAddress,
        Asn firewallAsn,
        SwitchName leaf,
        String leafPort,
        InterfaceAddress leafAddress,
        Asn fabricAsn) {}
