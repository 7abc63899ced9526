package dev.weft.chaos;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.Devices;
import dev.weft.testing.Rack;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares what the API says that tenants have with what the simulators hold, using none of Weft's own rendering. */
final class Reckoning {
    private static final Pattern IMPORT =
            Pattern.compile("prefix-list weft-[0-9]+-from-([\\w-]+) seq [0-9]+ permit (\\S+)");

    private final Caller admin;
    private final Devices devices;
    private final JsonNode fabric;
    private final List<JsonNode> vpcs;
    private final List<JsonNode> instances;
    private final Map<String, String> pkeys = new HashMap<>();
    private final Map<String, String> segments = new HashMap<>();

    Reckoning(Caller admin, Devices devices) {
        this.admin = admin;
        this.devices = devices;
        fabric = devices.frontend().report().state();
        vpcs = live("vpcs");
        instances = live("instances");
        admin.all("tenants")
                .forEach(tenant -> pkeys.put(
                        tenant.path("name").asText(),
                        admin.get("tenants/" + tenant.path("name").asText() + "/partition")
                                .text("/pkey")));
        Map<Integer, String> byVni = fabric.path("networks")
                .propertyStream()
                .collect(toMap(network -> network.getValue().path("vni").asInt(), Map.Entry::getKey));
        vpcs.forEach(vpc -> subnetsOf(vpc)
                .forEach(subnet -> segments.put(
                        subnet.path("id").asText(),
                        byVni.get(subnet.at("/backing/vni").asInt()))));
    }

    private List<JsonNode> live(String kind) {
        return ready(admin.all(kind).stream());
    }

    private static List<JsonNode> ready(Stream<JsonNode> resources) {
        List<JsonNode> live = resources
                .filter(one -> !one.path("status").asText().equals("FAILED"))
                .toList();
        assertThat(live)
                .allSatisfy(one -> assertThat(one.path("status").asText()).isEqualTo("READY"));
        return live;
    }

    private static List<JsonNode> subnetsOf(JsonNode vpc) {
        return ready(vpc.path("subnets").valueStream());
    }

    private List<JsonNode> built() {
        return vpcs.stream().filter(vpc -> !vpc.has("reference")).toList();
    }

    void networksEqualIntent() {
        assertThat(names("vrfs", "wv-"))
                .containsExactlyInAnyOrderElementsOf(built().stream()
                        .map(vpc -> vpc.at("/backing/vrf").asText())
                        .toList());
        assertThat(names("networks", "wn-"))
                .hasSize(built().stream().mapToInt(vpc -> subnetsOf(vpc).size()).sum());
        assertThat(fabric.findValuesAsText("state")).containsOnly("DEPLOYED");
        assertThat(fabric.path("leftovers")).isEmpty();
        for (JsonNode vpc : vpcs) {
            for (JsonNode subnet : subnetsOf(vpc)) {
                JsonNode network = fabric.path("networks")
                        .path(segments.get(subnet.path("id").asText()));
                assertThat(network.at("/config/vrfName")).isEqualTo(vpc.at("/backing/vrf"));
                assertThat(network.at("/config/gatewayIpAddress").asText())
                        .isEqualTo(subnet.path("gateway").asText() + "/24");
                assertThat(network.findValuesAsText("freeformConfig"))
                        .isNotEmpty()
                        .allMatch(
                                acl -> subnet.hasNonNull("acl")
                                        ? acl.contains("eq "
                                                + subnet.at("/acl/0/ports").asText())
                                        : acl.isEmpty(),
                                "the ACL of " + subnet);
            }
        }
        assertThat(admin.send("POST", "census", "").json().findValues("strays")).allMatch(JsonNode::isEmpty);
    }

    void onlyActivePeersAreImported() {
        Map<String, String> vrfs = vpcs.stream()
                .collect(toMap(
                        vpc -> vpc.path("id").asText(),
                        vpc -> vpc.at("/backing/vrf").asText()));
        List<String> wanted = new ArrayList<>();
        BiConsumer<JsonNode, JsonNode> leak = (to, from) -> from.path("subnets")
                .forEach(range -> wanted.addAll(Collections.nCopies(
                        2,
                        vrfs.get(to.path("vpcId").asText()) + " "
                                + vrfs.get(from.path("vpcId").asText()) + " " + range.asText())));
        for (JsonNode peering : admin.all("peerings")) {
            assertThat(peering.path("status").asText()).isIn("ACTIVE", "FAILED");
            leak.accept(peering.path("requester"), peering.path("accepter"));
            leak.accept(peering.path("accepter"), peering.path("requester"));
        }
        assertThat(fabric.path("vrfs")
                        .propertyStream()
                        .flatMap(vrf -> IMPORT.matcher(vrf.getValue().toString())
                                .results()
                                .map(line -> vrf.getKey() + " " + line.group(1) + " " + line.group(2))))
                .containsExactlyInAnyOrderElementsOf(wanted);
    }

    private List<String> names(String table, String prefix) {
        return fabric.path(table)
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> name.startsWith(prefix))
                .toList();
    }

    void nodesEqualIntent() {
        Map<String, JsonNode> byNode =
                instances.stream().collect(toMap(one -> one.path("node").asText(), one -> one));
        for (JsonNode node : admin.all("nodes")) {
            Rack rack = new Rack(devices, node.path("name").asText());
            JsonNode instance = byNode.get(rack.name());
            assertThat(node.path("status").asText())
                    .as(rack.name())
                    .isEqualTo(instance == null ? "AVAILABLE" : "ALLOCATED");
            if (instance == null) {
                rack.assertIsolatedAndBlank();
            } else {
                assertThat(rack.networks())
                        .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                        Stream.of(Rack.MANAGEMENT),
                                        instance.path("networks").findValuesAsText("subnetId").stream()
                                                .map(segments::get))
                                .toList());
                assertThat(rack.pkeys())
                        .containsExactlyInAnyOrder(
                                Rack.STORAGE_PKEY,
                                pkeys.get(instance.path("tenant").asText()));
                assertThat(rack.machine().path("disk")).isEqualTo(instance.path("id"));
            }
        }
    }

    /** @param before the pools when nothing had been made */
    void poolsAddUp(List<JsonNode> before) {
        int own = built().size();
        int subnets = built().stream().mapToInt(vpc -> subnetsOf(vpc).size()).sum();
        Map<String, Integer> taken = Map.of(
                "vrf-vlan",
                own,
                "l3-vni",
                own,
                "handoff-vlan",
                own,
                "handoff-link",
                2 * own,
                "public-address",
                own,
                "subnet-vlan",
                subnets,
                "l2-vni",
                subnets,
                "pkey",
                pkeys.size(),
                "management-address",
                instances.size());
        assertThat(admin.all("pools"))
                .containsExactlyElementsOf(before.stream()
                        .map(pool -> {
                            int more = taken.get(pool.path("name").asText());
                            return pool.<ObjectNode>deepCopy()
                                    .put("used", pool.path("used").asInt() + more)
                                    .put("free", pool.path("free").asInt() - more);
                        })
                        .toList());
    }

    /** A pre-created VRF changes hands, so of those it is only known that they are no part of the provider's. */
    void noNodeMetTwoTenants(Set<Watchman.Meeting> meetings, List<JsonNode> operations) {
        Map<String, String> tenants = operations.stream()
                .filter(operation -> operation.path("kind").asText().equals("CREATE_VPC"))
                .collect(toMap(
                        operation ->
                                "wv-" + operation.path("resourceId").asText().substring(24),
                        operation -> operation.path("tenant").asText()));
        assertThat(meetings)
                .isNotEmpty()
                .filteredOn(meeting -> !meeting.vrf().startsWith("hand-made"))
                .allSatisfy(meeting ->
                        assertThat(pkeys.get(tenants.get(meeting.vrf()))).isEqualTo(meeting.pkey()));
    }

    /** With the sweeps that ran amid the faults and the changes. */
    void noSweepSawABreach() {
        assertThat(admin.send("POST", "drift/sweep", "").text("/verdict")).isEqualTo("ISOLATED");
        assertThat(admin.all("drift")).isEmpty();
        List<JsonNode> passing = admin.all("drift?status=GONE");
        System.out.println("Chaos: sweeps saw drift in passing " + passing.size() + " times "
                + passing.stream().limit(5).toList());
        assertThat(passing).noneMatch(drift -> drift.path("breach").asBoolean());
    }
}
