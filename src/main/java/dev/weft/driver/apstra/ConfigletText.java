package dev.weft.driver.apstra;

import static java.util.function.Predicate.not;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what needs review in the Junos configuration that a person has put into a configlet. */
final class ConfigletText {
    private static final Pattern HARMLESS = Pattern.compile("""
            set\\ (?:system\\ (?:ntp|syslog|login|root-authentication|authentication-order|tacplus-server|radius-server
                               |time-zone|name-server|domain-name)
                    |snmp\\ (?:location|contact|description|trap-group)
                    |interfaces\\ \\S+(?:\\ unit\\ [0-9]+)?\\ description)\\ [^;]*""", Pattern.COMMENTS);

    private static final Pattern TERM = Pattern.compile("""
            set\\ firewall\\ (?:family\\ inet\\ )?filter\\ ((?!weft-)[\\w-]+)\\ term\\ [\\w-]+\\ (?:
                from\\ (?:(?:source-|destination-)?(?:address|port|prefix-list)|protocol|icmp-type)\\ [\\w./-]+
              | from\\ tcp-established
              | then\\ (?:accept|discard|reject|log|syslog|count\\ [\\w-]+))""", Pattern.COMMENTS);

    private static final Pattern BINDING =
            Pattern.compile("set interfaces \\S+ unit [0-9]+ family inet filter input ([\\w-]+)");

    /** What {@link JunosConfig} would lose in flattening: a tag such as "delete:", a marker, or an empty block. */
    private static final Pattern NOT_FLAT = Pattern.compile("(?:delete|inactive|replace|protect):|------|\\{\\s*}");

    private ConfigletText() {}

    /** Whether Apstra computes the text, from property sets or from the switch's context. */
    static boolean hasJinja(String text) {
        return text.contains("{{") || text.contains("{%");
    }

    static List<String> linesOf(String text) {
        return text.lines().map(String::strip).filter(not(String::isEmpty)).toList();
    }

    /** Returns the commands in their order. A text that cannot be taken apart safely is returned as it is. */
    static List<String> unreviewed(String text, boolean setBased) {
        String plain = text.replaceAll("(?s)\\{#.*?#}", "");
        if (hasJinja(plain) || (!setBased && !isFlattenable(plain))) {
            return linesOf(plain);
        }
        Stream<String> all = setBased
                ? linesOf(plain).stream().filter(line -> !line.startsWith("#"))
                : new JunosConfig(plain + "\n").statements().stream().map(statement -> "set " + statement);
        List<String> commands =
                all.filter(command -> !HARMLESS.matcher(command).matches()).toList();
        return onlyFilters(commands) ? List.of() : commands;
    }

    private static boolean isFlattenable(String text) {
        return !NOT_FLAT.matcher(text).find()
                && text.chars().filter(c -> c == '{').count()
                        == text.chars().filter(c -> c == '}').count();
    }

    /** Whether the commands only define filters that accept or drop packets, and apply those same filters. */
    private static boolean onlyFilters(List<String> commands) {
        Set<String> defined = new HashSet<>();
        Set<String> applied = new HashSet<>();
        for (String command : commands) {
            Matcher term = TERM.matcher(command);
            Matcher binding = BINDING.matcher(command);
            if (term.matches()) {
                defined.add(term.group(1));
            } else if (binding.matches()) {
                applied.add(binding.group(1));
            } else {
                return false;
            }
        }
        return defined.equals(applied);
    }
}
