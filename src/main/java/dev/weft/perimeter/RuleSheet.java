package dev.weft.perimeter;

import dev.weft.api.Digest;
import dev.weft.fabric.Handoff;
import dev.weft.fabric.SwitchName;
import dev.weft.net.Asn;
import dev.weft.net.InterfaceAddress;
import dev.weft.net.Ip;
import dev.weft.net.VlanId;
import dev.weft.site.BorderPair;
import dev.weft.site.Site;
import dev.weft.store.Json;
import dev.weft.vpc.Backing;
import dev.weft.vpc.Subnet;
import dev.weft.vpc.Vpc;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Exactly what an admin enters on the firewall, or removes from it. Stored as JSON.
 *
 * @param vpc tenant/project/name, when it was asked for
 * @param includesHandoff whether the links and the source NAT are to be entered or removed too, or only show where
 *     the rules belong
 */
public record RuleSheet(
        String vpc,
        String vrf,
        List<Link> handoff,
        @Nullable Ip sourceNat,
        boolean includesHandoff,
        List<FirewallRule> rules) {

    /** @param firewallInterface unknown for a pre-created hand-off on a port that the site file does not name */
    public record Link(
            @Nullable String firewallInterface,
            VlanId vlanTag,
            InterfaceAddress firewallAddress,
            Asn firewallAsn,
            SwitchName leaf,
            String leafPort,
            InterfaceAddress leafAddress,
            Asn fabricAsn) {}

    static RuleSheet of(
            Vpc vpc, Site site, List<Subnet> subnets, boolean includesHandoff, boolean includesDefaultDeny) {
        Backing backing = vpc.backing();
        return new RuleSheet(
                vpc.path(),
                backing.vrf(),
                backing.handoffs().stream().map(handoff -> link(handoff, site)).toList(),
                backing.egressAddress(),
                includesHandoff,
                Stream.concat(
                                subnets.stream().map(subnet -> FirewallRule.outbound(subnet.cidr())),
                                includesDefaultDeny ? FirewallRule.DEFAULT_DENY.stream() : Stream.empty())
                        .toList());
    }

    private static Link link(Handoff handoff, Site site) {
        return new Link(
                site.link(handoff.leaf().value(), handoff.port())
                        .map(BorderPair.Link::firewallInterface)
                        .orElse(null),
                handoff.tag(),
                new InterfaceAddress(handoff.neighbor(), handoff.address().length()),
                handoff.neighborAsn(),
                handoff.leaf(),
                handoff.port(),
                handoff.address(),
                site.asn());
    }

    String hash() {
        return Digest.of(Json.write(this));
    }
}
