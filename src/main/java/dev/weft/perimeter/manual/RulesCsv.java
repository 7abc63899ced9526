package dev.weft.perimeter.manual;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.weft.net.Cidr;
import dev.weft.net.Ip;
import dev.weft.perimeter.Approval;
import dev.weft.perimeter.FirewallPolicy;
import dev.weft.perimeter.FirewallRule;
import dev.weft.perimeter.RuleSheet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Rules as a sheet, in the order in which a firewall holds them. Pure. */
public final class RulesCsv {
    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setHeader(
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
                    "reason")
            .get();
    /** Where a spreadsheet might begin a formula, a number or a date; after a semicolon too, at which some locales split. */
    private static final Pattern NOT_TEXT = Pattern.compile("^(?=\\P{L})|(?<=;)(?=[\\s\"]*[-=+@])");

    private RulesCsv() {}

    public static String of(Approval approval) {
        RuleSheet sheet = approval.sheet();
        String change = approval.kind() == Approval.Kind.OPEN ? "ADD" : "REMOVE";
        return write(Stream.of(
                        rows(change, sheet.servicesOrNone()),
                        rows(change, sheet.rules()),
                        rows("REMOVE", sheet.replacesOrNone()))
                .flatMap(rows -> rows));
    }

    public static String of(FirewallPolicy policy) {
        return write(Stream.concat(rows("KEEP", policy.rules()), rows("KEEP", FirewallRule.DEFAULT_DENY)));
    }

    /** A range has two columns, or a spreadsheet would read 1-5 as a date. */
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
                        NOT_TEXT.matcher(Objects.toString(rule.reason(), "")).replaceAll("'")));
    }

    /** The byte-order mark makes Excel read UTF-8. */
    private static String write(Stream<List<String>> rows) {
        StringBuilder text = new StringBuilder("\uFEFF");
        try (CSVPrinter printer = FORMAT.print(text)) {
            printer.printRecords(rows.toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
