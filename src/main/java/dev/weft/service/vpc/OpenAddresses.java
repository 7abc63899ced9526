package dev.weft.service.vpc;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.weft.platform.net.Rule;
import dev.weft.service.vpc.Addresses.Address;
import dev.weft.service.vpc.InboundAccess.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Finds the addresses that are individually open to traffic: the targets of public addresses, and single addresses that
 * an ACL allows. The next server to get such an address would inherit that access. A rule for a whole range is meant
 * for every server in it, so it does not count.
 */
@Component
record OpenAddresses(Vpcs vpcs, InboundAccess inbound) {
    private static final int MOST_WARNINGS = 20;
    private static final int MOST_PATHS_LISTED = 3;

    List<Path> in(Subnet subnet) {
        Stream<Path> byAcl = Stream.concat(Stream.ofNullable(subnet.acl()), Stream.ofNullable(subnet.nextAcl()))
                .flatMap(List::stream)
                .filter(rule -> rule.action() == Rule.Action.ALLOW)
                .flatMap(rule -> Stream.ofNullable(rule.destination()))
                .filter(destination -> destination.size() == 1)
                .distinct()
                .map(destination -> new Path(destination.first(), "the ACL of subnet " + subnet.name()));
        return Stream.concat(inbound.into(subnet).stream(), byAcl).toList();
    }

    /** Returns a warning for each of these addresses that stays open. */
    List<String> warnings(List<Address> released) {
        Map<UUID, List<Address>> bySubnet = released.stream().collect(groupingBy(Address::subnetId));
        List<String> all = vpcs.holding(bySubnet.keySet()).stream()
                .flatMap(vpc -> vpc.subnets().stream())
                .filter(subnet -> bySubnet.containsKey(subnet.id()))
                .flatMap(subnet -> warnings(bySubnet.getOrDefault(subnet.id(), List.of()), in(subnet)))
                .toList();
        return all.size() <= MOST_WARNINGS
                ? all
                : Stream.concat(
                                all.stream().limit(MOST_WARNINGS),
                                Stream.of("In all, " + all.size() + " addresses stay open"))
                        .toList();
    }

    private static Stream<String> warnings(List<Address> released, List<Path> paths) {
        return released.stream().flatMap(address -> {
            String through = paths.stream()
                    .filter(path -> path.address().equals(address.address()))
                    .limit(MOST_PATHS_LISTED)
                    .map(Path::through)
                    .collect(joining("; and through "));
            return through.isEmpty()
                    ? Stream.empty()
                    : Stream.of(address.address() + " of " + address.name() + " stays open through " + through
                            + ". Until that is removed, a new server gets the address only by asking for it");
        });
    }
}
