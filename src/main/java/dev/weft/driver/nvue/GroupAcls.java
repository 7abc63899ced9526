package dev.weft.driver.nvue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads and writes job groups as ACLs. A group's ports on one switch share two ACLs: the inbound one limits where a
 * member may send RoCE traffic, and the outbound one limits where it may receive it from. The second is needed because
 * a server outside every group has no ACL of its own.
 */
final class GroupAcls {
    private static final Pattern NAME = Pattern.compile("weft-job-([0-9]{1,5})-(in|out)");
    private static final Range ROCE = new Range(Filter.Group.ROCE_PORT, Filter.Group.ROCE_PORT);

    private final SwitchConfig config;
    private final Map<Integer, Optional<Filter>> read = new HashMap<>();

    GroupAcls(SwitchConfig config) {
        this.config = config;
    }

    private static String nameOf(int tag, boolean inbound) {
        return "weft-job-" + tag + (inbound ? "-in" : "-out");
    }

    private static ObjectNode bindings(int tag) {
        ObjectNode bindings = DeviceJson.object();
        bindings.putObject(nameOf(tag, true)).putObject("inbound");
        bindings.putObject(nameOf(tag, false)).putObject("outbound");
        return bindings;
    }

    private static ObjectNode acl(Filter.Group group, boolean inbound) {
        Stream<Rule> members = group.members().stream()
                .map(member -> inbound
                        ? roce(Rule.Action.ALLOW, Cidr.ANY, member)
                        : roce(Rule.Action.ALLOW, member, Cidr.ANY));
        Stream<Rule> others = Stream.of(
                roce(Rule.Action.DENY, Cidr.ANY, Cidr.ANY),
                new Rule(Rule.Action.ALLOW, Rule.Protocol.ANY, Cidr.ANY, Cidr.ANY, null, null));
        return NvueAcl.write(new Filter.Entries(Stream.concat(members, others)
                .map(rule -> new Filter.Entry(rule, false))
                .toList()));
    }

    private static Rule roce(Rule.Action action, Cidr source, Cidr destination) {
        return new Rule(action, Rule.Protocol.UDP, source, destination, null, ROCE);
    }

    void join(String link, Filter.Group group) {
        Stream.of(true, false)
                .forEach(inbound ->
                        config.tree().withObjectProperty("acl").set(nameOf(group.tag(), inbound), acl(group, inbound)));
        ((ObjectNode) config.link(link)).set("acl", bindings(group.tag()));
    }

    /**
     * Takes the port out of its group. Also deletes every group ACL that is bound to no port, even if Weft did not
     * unbind it.
     */
    void leave(String link) {
        namesIn(config.link(link)).forEach(name -> SwitchConfig.prune(config.link(link), "acl", name));
        namesIn(config.tree()).stream()
                .filter(name -> config.links(other -> other.path("acl").has(name))
                        .findAny()
                        .isEmpty())
                .forEach(name -> SwitchConfig.prune(config.tree(), "acl", name));
    }

    private static List<String> namesIn(JsonNode holder) {
        return SwitchConfig.keys(holder.path("acl")).stream()
                .filter(NAME.asMatchPredicate())
                .toList();
    }

    /** Returns the port's group, or empty unless the port has exactly the ACLs that Weft writes for a group. */
    Optional<Filter> on(String link) {
        return namesIn(config.link(link)).stream()
                .findFirst()
                .map(name -> Integer.valueOf(NAME.matcher(name).replaceFirst("$1")))
                .filter(tag -> bindings(tag).equals(config.link(link).path("acl")))
                .flatMap(tag -> read.computeIfAbsent(tag, this::group));
    }

    private Optional<Filter> group(int tag) {
        JsonNode acls = config.tree().path("acl");
        try {
            List<Cidr> members = acls.path(nameOf(tag, true)).findValuesAsText("dest-ip").stream()
                    .map(Cidr::of)
                    .filter(member -> !member.equals(Cidr.ANY))
                    .toList();
            Filter.Group group = new Filter.Group(tag, Cidr.inOrder(members));
            return Stream.of(true, false)
                            .allMatch(inbound -> acl(group, inbound).equals(acls.path(nameOf(tag, inbound))))
                    ? Optional.of(group)
                    : Optional.empty();
        } catch (IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }
}
