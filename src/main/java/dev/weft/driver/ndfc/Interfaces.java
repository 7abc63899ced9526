package dev.weft.driver.ndfc;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** The switches' interface policies, each switch read once and only when it is asked about. */
final class Interfaces {
    static final String TRUNK = "int_trunk_host";
    static final String ACCESS = "int_access_host";
    static final String BOND = "int_vpc_trunk_host";
    static final String NO_VLANS = "none";
    /** A member that hears no LACP then forwards alone, as it must while its node boots by PXE. */
    static final String FALLBACK = "DISABLE_LACP_SUSPEND";

    /** @param serial of a vPC, both peers' joined by a tilde, in the order of its PEER1 and PEER2 values */
    record Policy(String template, String name, String serial, ObjectNode values) {
        String value(String key) {
            return NdfcJson.text(values, key).strip();
        }

        /** A controller that was upgraded from DCNM 11 keeps that release's names, which end in "_11_1". */
        boolean is(String kind) {
            return template.equals(kind) || template.equals(kind + "_11_1");
        }

        /** What precedes the keys that a vPC has once for each peer. */
        List<String> sides() {
            return is(BOND) ? List.of("PEER1_", "PEER2_") : List.of("");
        }

        boolean isForHosts() {
            return is(TRUNK) || is(ACCESS) || is(BOND);
        }
    }

    private final NdfcClient client;
    private final Supplier<SwitchInventory> inventory;
    private final Map<SwitchName, Map<String, Policy>> policies = new HashMap<>();
    private final Map<SwitchName, Map<String, String>> compliance = new HashMap<>();
    private final Map<SwitchPort, Policy> bondsByMember = new HashMap<>();
    private final Map<SwitchPort, String> channelsByMember = new HashMap<>();

    Interfaces(NdfcClient client, Supplier<SwitchInventory> inventory) {
        this.client = client;
        this.inventory = inventory;
    }

    Optional<Policy> of(SwitchPort port) {
        return Optional.ofNullable(on(port.leaf()).get(port.name()));
    }

    /** The policy that decides what the uplink carries: its port's own, or that of the vPC which has both its ports. */
    Optional<Policy> of(Uplink uplink) {
        if (!uplink.isBond()) {
            return of(uplink.ports().get(0));
        }
        uplink.ports().forEach(port -> on(port.leaf()));
        return Optional.ofNullable(bondsByMember.get(uplink.ports().get(0)))
                .filter(bond -> bond.equals(bondsByMember.get(uplink.ports().get(1))));
    }

    /** The name by which a network is attached to the port: that of its port-channel, whatever its policy, or its own. */
    String attachedAs(SwitchPort port) {
        on(port.leaf());
        inventory.get().peerOf(port.leaf()).ifPresent(this::on);
        return channelsByMember.getOrDefault(port, port.name());
    }

    /** NDFC's word for whether the switch runs the policy; empty if it has none. */
    String complianceOf(Uplink uplink, Policy policy) {
        return uplink.ports().stream()
                .map(port -> compliance
                        .computeIfAbsent(port.leaf(), this::readCompliance)
                        .get(InterfaceNames.normalize(policy.name())))
                .filter(Objects::nonNull)
                .min(Comparator.comparing(Interfaces::isDeployed))
                .orElse("");
    }

    /** For a while after its deploy an interface is a "Success", and only then "In-Sync". */
    static boolean isDeployed(String compliance) {
        return compliance.equalsIgnoreCase("In-Sync") || compliance.equalsIgnoreCase("Success");
    }

    private Map<String, Policy> on(SwitchName leaf) {
        return policies.computeIfAbsent(leaf, this::readPolicies);
    }

    private Map<String, Policy> readPolicies(SwitchName leaf) {
        Map<String, Policy> byName = new HashMap<>();
        for (JsonNode group : read("interface", leaf)) {
            for (JsonNode entry : NdfcJson.list(group.path("interfaces"), "interfaces")) {
                Policy policy = new Policy(
                        NdfcJson.text(group, "policy"),
                        NdfcJson.present(entry, "ifName"),
                        NdfcJson.present(entry, "serialNumber"),
                        NdfcJson.embedded(entry, "nvPairs"));
                byName.put(InterfaceNames.normalize(policy.name()), policy);
                index(policy);
            }
        }
        return byName;
    }

    /** Notes the members of a port-channel or a vPC. A vPC may be listed under one of its peers only. */
    private void index(Policy policy) {
        String[] serials = policy.serial().split("~", -1);
        for (int i = 0; i < serials.length; i++) {
            String side = serials.length == 1 ? "" : "PEER" + (i + 1) + "_";
            String channel = side.isEmpty()
                    ? InterfaceNames.normalize(policy.name())
                    : "Port-channel" + policy.value(side + "PCID");
            for (String name : InterfaceNames.expand(policy.value(side + "MEMBER_INTERFACES"))) {
                inventory.get().nameOf(serials[i]).ifPresent(leaf -> {
                    channelsByMember.put(new SwitchPort(leaf, name), channel);
                    if (policy.is(BOND)) {
                        bondsByMember.put(new SwitchPort(leaf, name), policy);
                    }
                });
            }
        }
    }

    private Map<String, String> readCompliance(SwitchName leaf) {
        return read("interface/detail", leaf).stream()
                .collect(toMap(
                        row -> InterfaceNames.normalize(NdfcJson.present(row, "ifName")),
                        row -> NdfcJson.text(row, "complianceStatus"),
                        (one, other) -> one));
    }

    private List<JsonNode> read(String path, SwitchName leaf) {
        return inventory
                .get()
                .serialOf(leaf)
                .map(serial -> NdfcJson.list(
                        client.get(client.lan(path).addQueryParameter("serialNumber", serial)),
                        "the " + path + " list"))
                .orElse(List.of());
    }
}
