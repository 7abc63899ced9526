package dev.weft.driver.f5;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.platform.net.Range;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Accounts for a BIG-IP's objects. Besides Weft's own, it understands only what the driver requires: the uplink with its
 * addresses, and route domain 0 with its routes.
 *
 * @param handoffTags the VLAN tags on which tenants' traffic arrives
 */
record DeviceAccount(F5Client client, DeviceState device, String uplink, List<Range> handoffTags) {
    /** The collections in which Weft creates nothing, and whose objects can carry, redirect or admit a connection. */
    private static final List<String> OTHER_COLLECTIONS = List.of(
            "ltm/rule",
            "ltm/policy",
            "ltm/snat",
            "net/vlan-group",
            "net/tunnels/tunnel",
            "net/packet-filter",
            "net/ipsec/traffic-selector",
            "security/firewall/address-list",
            "security/firewall/port-list");

    /** What F5 ships. These do nothing until another object refers to them. */
    private static final Pattern BUILT_IN = Pattern.compile("/Common/(_sys_[\\w.-]+|http-tunnel|socks-tunnel)");

    private static final String RULE = "rules [0-9]+ (" + String.join("|", BigIpObject.RULE_FIELDS) + ") .*";

    /** The lines that the comparison with a VPC's policy covers. */
    private static final Map<ObjectKind, Pattern> COMPARED =
            Stream.of(ObjectKind.values()).collect(toMap(kind -> kind, DeviceAccount::compared));

    List<FirewallDriver.Part> parts() {
        Stream<FirewallDriver.Part> others = OTHER_COLLECTIONS.stream()
                .flatMap(collection -> client.list(collection).stream()
                        .filter(body ->
                                !BUILT_IN.matcher(BigIpObject.fullPathOf(body)).matches())
                        .map(body -> foreign(
                                collection + "/" + BigIpObject.fullPathOf(body).replace('/', '~'),
                                orBare(HarmlessFields.linesOf(body)))));
        return Stream.of(
                        device.all().stream().map(this::partOf),
                        others,
                        Stream.of(foreign(DeviceState.GLOBAL_RULES, HarmlessFields.linesOf(device.globalRules()))))
                .flatMap(parts -> parts)
                .sorted(Comparator.comparing(FirewallDriver.Part::path))
                .toList();
    }

    private FirewallDriver.Part partOf(BigIpObject object) {
        List<String> lines = HarmlessFields.linesOf(object.body()).stream()
                .filter(line -> object.kind() != ObjectKind.VLAN || !line.startsWith("interfaces "))
                .toList();
        return required(object)
                .map(understood -> foreign(object.path(), except(lines, Pattern.compile(understood))))
                .orElseGet(() -> new FirewallDriver.Part(
                        object.path(),
                        object.owner(),
                        orBare(lines),
                        except(lines, requireNonNull(COMPARED.get(object.kind())))));
    }

    /** Returns a pattern for the understood lines of an object that the driver requires. */
    private Optional<String> required(BigIpObject object) {
        String outside = "/Common/" + uplink;
        return switch (object.kind()) {
            case VLAN -> when(object.fullPath().equals(outside) && !hasHandoffTag(object), "tag .*");
            case INTERFACE ->
                when(object.collection().equals("net/vlan/~Common~" + uplink + "/interfaces"), "(un)?tagged true");
            case ROUTE_DOMAIN ->
                when(object.fullPath().equals(NetworkObjects.OUTSIDE_DOMAIN), "id 0|(strict|vlans) .*");
            case SELF_ADDRESS ->
                when(isOutside(object) && object.value("vlan").asText().equals(outside), "(address|vlan) .*");
            case ROUTE -> when(isOutside(object) && object.body().has("gw"), "(network|gw) .*");
            case PARTITION -> when(object.fullPath().equals(BigIpObject.COMMON), "defaultRouteDomain 0");
            default -> Optional.empty();
        };
    }

    private static Optional<String> when(boolean applies, String pattern) {
        return applies ? Optional.of(pattern) : Optional.empty();
    }

    private static boolean isOutside(BigIpObject object) {
        return object.isInCommon()
                && object.owner().isEmpty()
                && object.mentions().noneMatch(name -> name.matches("%[1-9].*"));
    }

    private boolean hasHandoffTag(BigIpObject vlan) {
        int tag = vlan.value("tag").asInt();
        return handoffTags.stream().anyMatch(new Range(tag, tag)::overlaps);
    }

    private static Pattern compared(ObjectKind kind) {
        // The ports that a source translation uses decide nothing.
        return Pattern.compile(kind.fields().stream()
                .map(field -> switch (field) {
                    case "rules" -> kind == ObjectKind.LISTENER ? "rules .*" : RULE;
                    case "members" -> "members [0-9]+ (address \\S+|name \\S+:(0|any))";
                    case "addresses" -> "(addresses|ports) .*";
                    default -> field.replace('/', ' ') + " .*";
                })
                .collect(joining("|")));
    }

    private static List<String> except(List<String> lines, Pattern understood) {
        return lines.stream().filter(not(understood.asMatchPredicate())).toList();
    }

    private static List<String> orBare(List<String> lines) {
        return lines.isEmpty() ? List.of("exists, with default settings") : lines;
    }

    private static FirewallDriver.Part foreign(String path, List<String> lines) {
        return new FirewallDriver.Part(path, "", lines, lines);
    }
}
