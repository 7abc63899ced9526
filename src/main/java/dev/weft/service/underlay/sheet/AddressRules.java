package dev.weft.service.underlay.sheet;

import dev.weft.platform.net.Asn;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.VlanId;
import dev.weft.service.underlay.sheet.SheetFinding.Code;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks each row of an address sheet against the rows above it. */
final class AddressRules {
    /** @param user a description of what uses the subnet or the address, for messages */
    private record Use(Cidr subnet, String user, Cells row) {}

    private final Map<String, String> spellings = new HashMap<>();
    private final ConsistencyCheck<String, Asn> asnOfSwitch = new ConsistencyCheck<>();
    private final ConsistencyCheck<Asn, String> switchOfAsn = new ConsistencyCheck<>();
    private final ConsistencyCheck<String, Ip> loopbackOfSwitch = new ConsistencyCheck<>();
    private final ConsistencyCheck<String, InterfaceAddress> gatewayOfVlan = new ConsistencyCheck<>();
    private final ConsistencyCheck<Ip, String> userOfAddress = new ConsistencyCheck<>();
    private final Map<String, Integer> rowOfPort = new HashMap<>();
    private final Map<String, Use> subnets = new LinkedHashMap<>();
    private final Set<String> toldOfMask = new HashSet<>();

    void judge(Cells row) {
        boolean toServer = row.has(Column.SERVER) || row.has(Column.SERVER_ADDRESS);
        if (!toServer) {
            judgeSwitch(row, End.SPINE);
        }
        judgeSwitch(row, End.LEAF);
        if (!toServer) {
            judgePair(row, Column.SPINE_ADDRESS, Column.LEAF_ADDRESS);
        } else if (row.require(Column.SERVER)) {
            judgePort(row, Column.SERVER, Column.SERVER_PORT);
            if (row.has(Column.LEAF_ADDRESS) && !row.has(Column.VLAN)) {
                judgePair(row, Column.LEAF_ADDRESS, Column.SERVER_ADDRESS);
            } else if (Stream.of(Column.SERVER_ADDRESS, Column.GATEWAY, Column.LEAF_ADDRESS)
                    .anyMatch(row::has)) {
                judgeGateway(
                        row,
                        row.has(Column.LEAF_ADDRESS) && !row.has(Column.GATEWAY)
                                ? Column.LEAF_ADDRESS
                                : Column.GATEWAY);
            }
        }
    }

    /** Returns the device's name as the sheet first spelt it, because names are case-insensitive. */
    private String name(Cells row, Column device) {
        String text = row.text(device);
        return spellings.computeIfAbsent(
                text.toLowerCase(Locale.ROOT), key -> text.matches("[\\w.-]{1,63}") ? text : InvalidValue.quote(text));
    }

    private void judgeSwitch(Cells row, End end) {
        if (!row.require(end.device)) {
            return;
        }
        String name = name(row, end.device);
        judgePort(row, end.device, end.port);
        row.asn(end.asn).ifPresent(asn -> {
            asnOfSwitch
                    .contradicts(name, asn, row.row())
                    .ifPresent(first -> row.report(
                            Code.SWITCH_WITH_TWO_ASNS, name + " has two ASNs: " + asn + " here, and " + first));
            switchOfAsn
                    .contradicts(asn, name, row.row())
                    .ifPresent(first -> row.report(
                            Code.ASN_ON_TWO_SWITCHES,
                            "ASN " + asn + " is on two switches: " + name + " here, and " + first));
        });
        row.address(end.loopback, 32).ifPresent(loopback -> {
            if (loopback.length() != 32 && toldOfMask.add(name)) {
                row.report(Code.WRONG_MASK, "the loopback of " + name + " is " + loopback + "; a loopback is a /32");
            }
            loopbackOfSwitch
                    .contradicts(name, loopback.ip(), row.row())
                    .ifPresent(first -> row.report(
                            Code.SWITCH_WITH_TWO_LOOPBACKS,
                            name + " has two loopbacks: " + loopback.ip() + " here, and " + first));
            if (isNew(row, loopback.ip(), "the loopback of " + name)) {
                use(new Cidr(loopback.ip(), 32), "the loopback of " + name, row);
            }
        });
    }

    private void judgePort(Cells row, Column device, Column port) {
        String endpoint = name(row, device) + " " + InvalidValue.quote(row.text(port));
        Integer earlier = row.has(port) ? rowOfPort.putIfAbsent(endpoint.toLowerCase(Locale.ROOT), row.row()) : null;
        if (earlier != null) {
            row.report(Code.DUPLICATE_PORT, "the port " + endpoint + " already has the cable of row " + earlier);
        }
    }

    /** Checks the two ends of a link, which must form a /31 or be the two hosts of a /30. */
    private void judgePair(Cells row, Column upper, Column lower) {
        Optional<InterfaceAddress> first = row.require(upper) ? row.address(upper, null) : Optional.empty();
        Optional<InterfaceAddress> second = row.require(lower) ? row.address(lower, null) : Optional.empty();
        if (first.isEmpty() || second.isEmpty()) {
            return;
        }
        InterfaceAddress one = first.get();
        InterfaceAddress other = second.get();
        boolean oneIsNew = isNew(row, one.ip(), "the link of row " + row.row());
        boolean fresh = isNew(row, other.ip(), "the link of row " + row.row()) && oneIsNew;
        if (one.length() != other.length() || !Stream.of(one, other).allMatch(AddressRules::fitsLink)) {
            row.report(Code.WRONG_MASK, one + " and " + other + " are not both /31s, nor the hosts of a /30");
        } else if (one.equals(other)) {
            row.report(Code.UNPAIRED_ENDS, one + " is on both ends of the link");
        } else if (!one.network().equals(other.network())) {
            row.report(Code.UNPAIRED_ENDS, one + " and " + other + " are in different subnets");
        } else if (fresh) {
            use(one.network(), "the link of row " + row.row(), row);
        }
    }

    private static boolean fitsLink(InterfaceAddress end) {
        return end.length() == 31 || (end.length() == 30 && end.network().hasHost(end.ip()));
    }

    private void judgeGateway(Cells row, Column column) {
        Optional<InterfaceAddress> own =
                row.require(Column.SERVER_ADDRESS) ? row.address(Column.SERVER_ADDRESS, null) : Optional.empty();
        if (own.isEmpty()) {
            return;
        }
        InterfaceAddress server = own.get();
        isNew(row, server.ip(), "the server of row " + row.row());
        if (!isHost(server.network(), server.ip())) {
            row.report(Code.WRONG_MASK, server + " is not the address of a host under its mask");
            return;
        }
        Optional<VlanId> vlan = row.vlan();
        Optional<InterfaceAddress> given =
                row.require(column) ? row.address(column, server.length()) : Optional.empty();
        given.ifPresent(gateway -> {
            if (!isHost(server.network(), gateway.ip())) {
                row.report(
                        Code.GATEWAY_OUTSIDE_SUBNET,
                        "the gateway " + gateway.ip() + " is not a host address in " + server.network()
                                + ", the subnet of " + server.ip());
            } else if (gateway.length() != server.length()) {
                row.report(Code.WRONG_MASK, "the gateway is " + gateway + ", and its server " + server);
            } else {
                judgeSegment(row, vlan, gateway);
            }
        });
    }

    /** The same gateway address may appear on several leaves, as an anycast gateway does. */
    private void judgeSegment(Cells row, Optional<VlanId> vlan, InterfaceAddress gateway) {
        isNew(row, gateway.ip(), "a gateway");
        vlan.map(id -> "VLAN " + id + " on " + name(row, Column.LEAF))
                .ifPresent(segment -> gatewayOfVlan
                        .contradicts(segment, gateway, row.row())
                        .ifPresent(first -> row.report(
                                first.value().ip().equals(gateway.ip()) ? Code.WRONG_MASK : Code.VLAN_WITH_TWO_GATEWAYS,
                                segment + " has the gateway " + gateway + " here, and " + first)));
        use(gateway.network(), vlan.map(id -> "VLAN " + id).orElse("a subnet of servers"), row);
    }

    private static boolean isHost(Cidr subnet, Ip ip) {
        return subnet.length() == 31 ? subnet.contains(ip) : subnet.hasHost(ip);
    }

    private boolean isNew(Cells row, Ip ip, String user) {
        Optional<ConsistencyCheck.First<String>> earlier = userOfAddress.contradicts(ip, user, row.row());
        earlier.ifPresent(first -> row.report(
                Code.DUPLICATE_ADDRESS,
                ip + " is already used by " + (first.value().contains(" of row ") ? first.value() : first)));
        return earlier.isEmpty();
    }

    private void use(Cidr subnet, String user, Cells row) {
        subnets.putIfAbsent(subnet + " " + user, new Use(subnet, user, row));
    }

    /**
     * Reports overlapping subnets. Call it after the last row. Once the subnets are sorted by address, any subnet that
     * overlaps an earlier one lies inside the latest outermost subnet, so one comparison each is enough.
     */
    void judgeOverlaps() {
        Use wide = null;
        for (Use use : subnets.values().stream()
                .sorted(Comparator.comparingLong((Use it) -> it.subnet().first().value())
                        .thenComparingInt(it -> it.subnet().length()))
                .toList()) {
            if (wide == null || !wide.subnet().overlaps(use.subnet())) {
                wide = use;
            } else if (use.subnet().length() < 32 || wide.subnet().length() < 32) {
                use.row()
                        .report(
                                Code.OVERLAPPING_SUBNETS,
                                "%s (%s) overlaps %s (%s, row %d)"
                                        .formatted(
                                                use.subnet(),
                                                use.user(),
                                                wide.subnet(),
                                                wide.user(),
                                                wide.row().row()));
            }
        }
    }
}
