package dev.weft.service.perimeter;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.weft.domain.firewall.FirewallRule;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Formats an approval as Markdown that also reads well as plain text. */
public record SheetText(Approval approval) {
    private static final int LINES_ON_A_FORM = 12;
    /** Stays below the engine's limit of 4,000 characters for a variable. */
    private static final int CHARACTERS_ON_A_FORM = 3000;

    public String title() {
        return (isOpening() ? "Open the firewall for " : "Remove firewall rules of ") + sheet().vpc();
    }

    public String request() {
        String reason = sheet().rules().stream()
                .flatMap(rule -> Stream.ofNullable(isOpening() ? rule.reason() : null))
                .findFirst()
                .map(words -> "\n\nReason given: " + code(words))
                .orElse("");
        return "%s asked for this on %s. The VPC is %s, in VRF %s.%s%s"
                .formatted(
                        code(approval.requestedBy().toString()),
                        DateTimeFormatter.ofPattern("uuuu-MM-dd 'at' HH:mm 'UTC'", Locale.ROOT)
                                .format(approval.createdAt().atOffset(ZoneOffset.UTC)),
                        code(sheet().vpc()),
                        code(sheet().vrf()),
                        reason,
                        caution());
    }

    private String caution() {
        if (approval.state() == Approval.State.WITHDRAWN) {
            return "\n\n**This task has been withdrawn. Enter nothing of it.**";
        }
        if (sheet().withdrawn() == null) {
            return "";
        }
        return "\n\n**Some of this was on a task that somebody had opened before it was withdrawn, so it may be on the firewall.** "
                + (isOpening()
                        ? "Do not enter it twice."
                        : "Remove whatever is there, and confirm even if nothing is.");
    }

    public String handoff() {
        String instruction = !sheet().includesHandoff()
                ? (isOpening() || sheet().withdrawn() == null
                        ? "This is on the firewall already, and stays."
                        : "Leave this as it is. It is removed when the VPC is deleted.")
                : !isOpening()
                        ? "Remove these links and the source NAT."
                        : sheet().firewall() != null
                                ? "Weft sets these links up, in a route domain of this VPC's own."
                                : "Enter these links, each with a BGP session, in a routing table of this VPC's own.";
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

    /** Returns the form's fields by name. Text that is too long for a field is replaced by a link to the full sheet. */
    public Map<String, String> form() {
        String files = "[Open as plain text](%1$s/sheet) · [CSV](%1$s/rules.csv)".formatted(path())
                + (sheet().firewall() == null ? " · [nftables](" + path() + "/rules.nft)" : "");
        return Map.of(
                "request", request(),
                "handoff", handoff(),
                "rules",
                        inShort(
                                        rules(),
                                        sheet().rules().size()
                                                + sheet().replacesOrNone().size()
                                                + sheet().keepOrNone().size(),
                                        "rules")
                                + "\n\n" + files,
                "services", inShort(services(), sheet().servicesOrNone().size(), "rules"),
                "exposes", inShort(exposes(), review().exposes().size(), "exposures"),
                "warnings", inShort(warnings(), review().warnings().size(), "warnings"),
                "duty", duty());
    }

    public String whole() {
        Stream<String> review =
                isOpening() ? Stream.of("## Warnings", warnings(), "## Newly exposed", exposes()) : Stream.empty();
        return Stream.of(
                        Stream.of("# " + title(), request()),
                        review,
                        Stream.of("## Rules", rules(), "## Shared services", services(), "## Hand-off", handoff()))
                .flatMap(parts -> parts)
                .collect(joining("\n\n", "", "\n"))
                .replace("`", "");
    }

    private String duty() {
        return sheet().firewall() == null
                ? "**Enter all of this on the firewall before you approve**, and none of it if you reject. ALLOW rules are stateful, and go above the DENY rules."
                : "Once you approve, Weft applies exactly this to the firewall and reads it back.";
    }

    private String inShort(String text, int lines, String what) {
        return lines > LINES_ON_A_FORM || text.length() > CHARACTERS_ON_A_FORM
                ? "There are " + lines + " " + what + ": [open the whole sheet](" + path() + "/sheet)."
                : text;
    }

    private String rules() {
        List<FirewallRule> rules = sheet().rules();
        String numbered = IntStream.range(0, rules.size())
                .mapToObj(i -> (i + 1) + ". " + rules.get(i).inWords())
                .collect(joining("\n"));
        return numbered
                + section("These go:", sheet().replacesOrNone())
                + section("These stay. Enter them again if they were removed:", sheet().keepOrNone());
    }

    private static String section(String heading, List<FirewallRule> rules) {
        return rules.isEmpty()
                ? ""
                : "\n\n" + heading + "\n\n" + bullets(rules.stream().map(FirewallRule::inWords), "");
    }

    private String services() {
        return bullets(sheet().servicesOrNone().stream().map(FirewallRule::inWords), "No change.");
    }

    private String exposes() {
        return bullets(review().exposes().stream(), "Nothing new can be reached from outside.");
    }

    private String warnings() {
        return bullets(review().warnings().stream().map(Review.Warning::message), "None.");
    }

    private static String bullets(Stream<String> lines, String ifNone) {
        String text = lines.map(line -> "- " + line).collect(joining("\n"));
        return text.isEmpty() ? ifNone : text;
    }

    /** Wraps the value in a code span, so that a requester's text cannot become a link or markup. */
    public static String code(Object value) {
        return "`" + value.toString().replaceAll("[`<>{}\\p{Cntrl}\\p{Cf}]", "?") + "`";
    }

    private boolean isOpening() {
        return approval.kind() == Approval.Kind.OPEN;
    }

    private String path() {
        return "/approvals/" + approval.id();
    }

    private Review review() {
        return requireNonNullElse(sheet().review(), new Review(List.of(), List.of()));
    }

    private RuleSheet sheet() {
        return approval.sheet();
    }
}
