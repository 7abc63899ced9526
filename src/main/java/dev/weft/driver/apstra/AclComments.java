package dev.weft.driver.apstra;

import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records a network's ACL as Jinja comments in its zone's configlet. The comments never reach a switch. One filter
 * contains the ACLs of several networks, so changing one ACL requires the entries of the others. The comments only say
 * which filter terms to expect, and do not prove that the terms are in force.
 */
final class AclComments {
    private AclComments() {}

    static Stream<String> write(String network, Filter.Entries acl) {
        return Stream.concat(
                Stream.of(heading(network)),
                acl.entries().stream()
                        .map(entry -> "{# acl %s: %s %s %s %s %s %s %s #}"
                                .formatted(
                                        network,
                                        entry.rule().action(),
                                        entry.rule().protocol(),
                                        entry.rule().source(),
                                        Objects.toString(entry.rule().sourcePorts(), "any"),
                                        entry.rule().destination(),
                                        Objects.toString(entry.rule().ports(), "any"),
                                        entry.repliesOnly() ? "replies" : "all")));
    }

    /** Returns empty if the network has no ACL, or if a manual edit has made the comments unreadable. */
    static Optional<Filter.Entries> read(String network, String text) {
        if (!text.contains(heading(network))) {
            return Optional.empty();
        }
        try {
            List<Filter.Entry> entries = Pattern.compile(
                            Pattern.quote("{# acl " + network + ":") + " (\\S+)".repeat(7) + " #}")
                    .matcher(text)
                    .results()
                    .map(words -> new Filter.Entry(
                            new Rule(
                                    Rule.Action.valueOf(words.group(1)),
                                    Rule.Protocol.valueOf(words.group(2)),
                                    Cidr.of(words.group(3)),
                                    Cidr.of(words.group(5)),
                                    ports(words.group(4)),
                                    ports(words.group(6))),
                            words.group(7).equals("replies")))
                    .toList();
            return Optional.of(new Filter.Entries(entries));
        } catch (IllegalArgumentException garbled) {
            return Optional.empty();
        }
    }

    private static String heading(String network) {
        return "{# acl " + network + " #}";
    }

    private static @Nullable Range ports(String word) {
        return word.equals("any") ? null : Range.of(word);
    }
}
