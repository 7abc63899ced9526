package dev.weft.service.perimeter.manual;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.platform.http.Csv;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.service.perimeter.Approval;
import dev.weft.service.perimeter.RuleSheet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Formats rules as CSV, in the order in which a firewall evaluates them. */
public final class RulesCsv {
    private static final List<String> HEADER = List.of(
            "change",
            "action",
            "from",
            "to",
            "source",
            "destination",
            "protocol",
            "first_port",
            "last_port",
            "forward_to",
            "expires_at",
            "reason");

    private RulesCsv() {}

    public static String of(Approval approval) {
        RuleSheet sheet = approval.sheet();
        String change = approval.kind() == Approval.Kind.OPEN ? "ADD" : "REMOVE";
        return Csv.write(
                HEADER,
                Stream.of(
                                rows(change, sheet.servicesOrNone()),
                                rows(change, sheet.rules()),
                                rows("REMOVE", sheet.replacesOrNone()),
                                rows("KEEP", sheet.keepOrNone()))
                        .flatMap(rows -> rows));
    }

    public static String of(FirewallPolicy policy) {
        return Csv.write(HEADER, Stream.concat(rows("KEEP", policy.rules()), rows("KEEP", FirewallRule.DEFAULT_DENY)));
    }

    /** A port range takes two columns, because a spreadsheet would read 1-5 as a date. */
    private static Stream<List<String>> rows(String change, List<FirewallRule> rules) {
        return rules.stream()
                .map(rule -> List.of(
                        change,
                        rule.action().name(),
                        rule.from().name(),
                        rule.to().name(),
                        rule.source().toString(),
                        requireNonNullElse(rule.destination(), Cidr.ANY).toString(),
                        Objects.toString(rule.protocol(), "ANY"),
                        rule.ports() == null ? "" : Long.toString(rule.ports().first()),
                        rule.ports() == null ? "" : Long.toString(rule.ports().last()),
                        Stream.ofNullable(rule.forwardTo())
                                .flatMap(List::stream)
                                .map(Ip::toString)
                                .collect(joining(" ")),
                        Objects.toString(rule.expiresAt(), ""),
                        Csv.asText(Objects.toString(rule.reason(), ""))));
    }
}
