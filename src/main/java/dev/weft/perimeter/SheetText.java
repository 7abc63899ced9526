package dev.weft.perimeter;

import static java.util.stream.Collectors.joining;

import dev.weft.net.Cidr;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** An approval in words, as Markdown that also reads well as plain text. */
public record SheetText(Approval approval) {

    private static final int RULES_ON_A_FORM = 12;

    public String title() {
        return (approval.kind() == Approval.Kind.OPEN ? "Open the firewall for " : "Remove firewall rules of ")
                + sheet().vpc();
    }

    public String request() {
        return "%s asked for this on %s. The VPC is %s, in VRF %s."
                .formatted(
                        code(approval.requestedBy().toString()),
                        DateTimeFormatter.ofPattern("uuuu-MM-dd 'at' HH:mm 'UTC'", Locale.ROOT)
                                .format(approval.createdAt().atOffset(ZoneOffset.UTC)),
                        code(sheet().vpc()),
                        code(sheet().vrf()));
    }

    public String handoff() {
        String instruction = !sheet().includesHandoff()
                ? "This is on the firewall already, and stays."
                : approval.kind() == Approval.Kind.OPEN
                        ? "Enter these links, each with a BGP session, in a routing table of this VPC's own."
                        : "Remove these links and the source NAT.";
        String links = sheet().handoff().stream()
                .map(link -> "- Interface %s, VLAN tag %s, address %s, ASN %s  \n  BGP peer %s, ASN %s (%s %s)"
                        .formatted(
                                link.firewallInterface() == null ? "facing the peer" : code(link.firewallInterface()),
                                code(link.vlanTag()),
                                code(link.firewallAddress()),
                                code(link.firewallAsn()),
                                code(link.leafAddress().ip()),
                                code(link.fabricAsn()),
                                link.leaf(),
                                link.leafPort()))
                .collect(joining("\n"));
        return instruction + "\n\n" + links + "\n- Source NAT to "
                + (sheet().sourceNat() == null ? "the address already set" : code(sheet().sourceNat()));
    }

    /** The rules as a form shows them: a long set is left to the link. */
    public String rulesInShort() {
        String link = "(/approvals/" + approval.id() + "/sheet)";
        return sheet().rules().size() > RULES_ON_A_FORM
                ? "There are " + sheet().rules().size() + " rules: [open the whole sheet]" + link + "."
                : rules() + "\n\n[Open as plain text]" + link;
    }

    public String whole() {
        return String.join("\n\n", "# " + title(), request(), "## Hand-off", handoff(), "## Rules", rules())
                        .replace("`", "")
                + "\n";
    }

    private String rules() {
        List<FirewallRule> rules = sheet().rules();
        return IntStream.range(0, rules.size())
                .mapToObj(i -> (i + 1) + ". " + inWords(rules.get(i)))
                .collect(joining("\n"));
    }

    private static String inWords(FirewallRule rule) {
        String source = rule.source().equals(Cidr.ANY) ? "everything" : code(rule.source());
        return "%s %s from %s to %s".formatted(rule.action(), source, inWords(rule.from()), inWords(rule.to()));
    }

    private static String inWords(FirewallRule.Zone zone) {
        return switch (zone) {
            case HANDOFF -> "this hand-off";
            case OUTSIDE -> "the outside";
            case ANY -> "any interface";
        };
    }

    /** Inside a code span, a requester's name cannot become a link or markup. */
    private static String code(Object value) {
        return "`" + value.toString().replaceAll("[`<>{}\\p{Cntrl}]", "?") + "`";
    }

    private RuleSheet sheet() {
        return approval.sheet();
    }
}
