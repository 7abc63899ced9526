package dev.weft.service.perimeter.manual;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Rule;
import dev.weft.platform.site.Outside;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Renders a VPC's policy as one nftables table. Loading the file replaces the previous table atomically, and does not
 * touch the tables of other VPCs.
 *
 * <p>Every packet is matched by the original addresses and port of its connection, so removing a rule also ends the
 * connections that it allowed.
 */
public record NftFile(FirewallPolicy policy, Outside outside) {
    private static final Pattern LINUX_NAME = Pattern.compile("[\\w.-]{1,15}");
    private static final String TABLE = """
            table inet @NAME {
              chain separate {
                type filter hook prerouting priority raw;
                iifname @HANDOFF ct zone set @DOMAIN
                iifname @BEYOND ip daddr @PUBLIC ct zone set @DOMAIN meta mark set @DOMAIN
              }
              chain translate_in {
                type nat hook prerouting priority dstnat;@FORWARDS
              }
              chain translate_out {
                type nat hook postrouting priority srcnat;
                iifname @HANDOFF snat ip to @EGRESS
              }
              chain to_firewall {
                type filter hook input priority filter;
                iifname @HANDOFF ip saddr @LEAVES tcp dport 179 accept
                iifname @HANDOFF ip saddr @LEAVES tcp sport 179 tcp flags & (syn | ack) != syn accept
                iifname @HANDOFF drop
              }
              chain through {
                type filter hook forward priority filter;
                iifname @HANDOFF oifname @BEYOND ct direction original goto outbound
                iifname @BEYOND oifname @HANDOFF ct zone @DOMAIN ct direction reply goto outbound
                iifname @UPLINK oifname @HANDOFF ct zone @DOMAIN ct direction original goto inbound
                iifname @HANDOFF oifname @UPLINK ct direction reply goto inbound
                iifname @HANDOFF drop
                oifname @HANDOFF drop
              }
              chain outbound {
                ct state related meta l4proto icmp accept@OUTBOUND
                drop
              }
              chain inbound {
                ct state related meta l4proto icmp accept@INBOUND
                drop
              }
            }
            """;

    /**
     * Returns the file that deletes the table of a deleted VPC. Take the VPC's links down before loading it, because
     * nothing filters them afterwards.
     */
    public String removal() {
        return "# Load with nft -f.\ntable inet %1$s\ndelete table inet %1$s\n".formatted(policy.name());
    }

    public String text() {
        if (outside.uplink() == null || policy.sourceNat() == null) {
            throw new Refusal(
                    Problem.NOT_CONFIGURED,
                    "An nftables file needs weft.site.outside.uplink, and the VPC's egress address");
        }
        Map<String, String> values = Map.ofEntries(
                Map.entry("NAME", policy.name()),
                Map.entry("DOMAIN", Integer.toString(policy.domain())),
                Map.entry(
                        "HANDOFF",
                        set(policy.handoff().stream()
                                .map(link -> link(
                                        link.firewallInterface() == null
                                                ? ""
                                                : link.firewallInterface() + "." + link.vlanTag())))),
                Map.entry(
                        "LEAVES",
                        set(policy.handoff().stream()
                                .map(link -> link.leafAddress().ip()))),
                Map.entry("UPLINK", link(outside.uplink())),
                Map.entry(
                        "BEYOND",
                        set(Stream.of(outside.uplink(), outside.servicesLink())
                                .filter(Objects::nonNull)
                                .map(NftFile::link))),
                Map.entry("EGRESS", policy.sourceNat().toString()),
                Map.entry(
                        "PUBLIC",
                        set(Stream.concat(Stream.of(policy.sourceNat()), policy.forwards().keySet().stream()))),
                Map.entry(
                        "FORWARDS",
                        lines(policy.forwards().entrySet().stream()
                                .map(entry -> forward(entry.getKey(), entry.getValue())))),
                Map.entry("OUTBOUND", lines(outbound())),
                Map.entry("INBOUND", lines(policy.inbound().stream().map(NftFile::rule))));
        return "# The routes to this VPC belong in table %1$d, which this selects: ip rule add fwmark %1$d lookup %1$d\n"
                        .formatted(policy.domain())
                + removal()
                + Pattern.compile("@([A-Z]+)")
                        .matcher(TABLE)
                        .replaceAll(name -> requireNonNull(values.get(name.group(1))));
    }

    /**
     * Drops all other traffic to the shared services' link after their rules, so that a rule for the outside cannot
     * open the hosts behind that link.
     */
    private Stream<String> outbound() {
        Map<Boolean, List<FirewallRule>> toServices = policy.outbound().stream()
                .collect(Collectors.partitioningBy(rule -> rule.to() == FirewallRule.Zone.SERVICES));
        return Stream.of(
                        requireNonNull(toServices.get(true)).stream().map(NftFile::rule),
                        Stream.ofNullable(outside.servicesLink())
                                .filter(name -> !name.equals(outside.uplink()))
                                .map(name -> "oifname " + link(name) + " drop"),
                        requireNonNull(toServices.get(false)).stream().map(NftFile::rule))
                .flatMap(lines -> lines);
    }

    private String forward(Ip address, List<Ip> targets) {
        return "iifname %s ip daddr %s dnat ip to %s"
                .formatted(
                        link(requireNonNull(outside.uplink())),
                        address,
                        targets.size() == 1
                                ? targets.get(0)
                                : "numgen inc mod " + targets.size() + " map "
                                        + set(IntStream.range(0, targets.size())
                                                .mapToObj(i -> i + " : " + targets.get(i))));
    }

    /**
     * Includes the expiry time in the rule, so that the kernel stops matching it on time even if nobody loads the next
     * file.
     */
    private static String rule(FirewallRule rule) {
        return "ct original ip saddr " + rule.source()
                + (rule.destination() == null ? "" : " ct original ip daddr " + rule.destination())
                + (rule.protocol() == null
                        ? ""
                        : " meta l4proto " + rule.protocol().name().toLowerCase(Locale.ROOT))
                + (rule.ports() == null ? "" : " ct original proto-dst " + rule.ports())
                + (rule.expiresAt() == null
                        ? ""
                        : " meta time < " + rule.expiresAt().getEpochSecond())
                + (rule.action() == Rule.Action.ALLOW ? " accept" : " drop");
    }

    private static String link(String name) {
        if (!LINUX_NAME.matcher(name).matches()) {
            throw new Refusal(
                    Problem.NOT_CONFIGURED,
                    InvalidValue.quote(name)
                            + " cannot name a Linux interface; check the firewall's interfaces in the site file");
        }
        return '"' + name + '"';
    }

    private static String set(Stream<?> members) {
        return members.map(String::valueOf).distinct().collect(joining(", ", "{ ", " }"));
    }

    private static String lines(Stream<String> lines) {
        return lines.map(line -> "\n    " + line).collect(joining());
    }
}
