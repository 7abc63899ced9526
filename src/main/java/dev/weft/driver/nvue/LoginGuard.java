package dev.weft.driver.nvue;

import static dev.weft.driver.nvue.SwitchConfig.keys;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Blocks tenants from a switch's SSH and API, which by default answer at every address in every VRF. The ACLs are bound
 * to the whole control plane and match on the destination, because a packet may arrive on a port, a VRR interface or a
 * tunnel.
 */
record LoginGuard(SwitchConfig config) {
    private static final String BINDINGS = "/system/control-plane/acl";
    private static final String PREFIX = "weft-login-";
    private static final String OF_VRF = PREFIX + "vrf-";
    private static final String SHARED = PREFIX + "shared";
    private static final String MANAGEMENT = PREFIX + "management";
    private static final String IPV6 = PREFIX + "ipv6";
    private static final String LINK_LOCAL = "fe80::/10";

    /**
     * Rewrites the ACLs from the addresses that the switch has now. A hand-made VRF counts as a tenant's from the first
     * time that Weft changes it.
     */
    void write(Set<String> changedVrfs) {
        Map<String, List<String>> wanted = destinations(changedVrfs);
        Stream.of("/acl", BINDINGS)
                .forEach(place -> keys(config.tree().at(place)).stream()
                        .filter(name -> name.startsWith(PREFIX))
                        .forEach(name ->
                                SwitchConfig.prune(config.tree(), (place.substring(1) + "/" + name).split("/", -1))));
        wanted.forEach((name, destinations) -> {
            ObjectNode rules = config.tree()
                    .withObjectProperty("acl")
                    .putObject(name)
                    .put("type", typeOf(name))
                    .putObject("rule");
            destinations.stream()
                    .distinct()
                    .sorted()
                    .forEach(destination -> rules.set(Integer.toString(rules.size() + 1), deny(destination)));
            config.tree().withObject(BINDINGS).set(name, inbound());
        });
    }

    /** Returns the addresses to block, by the name of their ACL. */
    private Map<String, List<String>> destinations(Set<String> changedVrfs) {
        Map<String, List<JsonNode>> members =
                config.tree().path("interface").valueStream().collect(groupingBy(config.dialect()::vrfOf));
        Map<String, List<String>> all = new TreeMap<>();
        Map<String, List<String>> shared = new TreeMap<>();
        for (String vrf : keys(config.tree().path("vrf"))) {
            List<JsonNode> links = members.getOrDefault(vrf, List.of());
            if (Fabric.isWeftsVrf(vrf)
                    || changedVrfs.contains(vrf)
                    || config.tree().path("acl").has(OF_VRF + vrf)) {
                add(
                        all,
                        OF_VRF + vrf,
                        Stream.concat(
                                        links.stream(),
                                        Stream.of(config.tree()
                                                .path("vrf")
                                                .path(vrf)
                                                .path("loopback")))
                                .flatMap(SwitchConfig::hostAddresses));
            } else {
                // Servers also join the provider's networks. Blocking those anycast gateways is safe, since nobody
                // manages a switch through one.
                for (JsonNode link : links) {
                    if (FabricObject.Segment.isManagement(
                            link.path("description").asText())) {
                        add(all, MANAGEMENT, SwitchConfig.anycastAddresses(link));
                    } else {
                        add(shared, SHARED, SwitchConfig.anycastAddresses(link));
                    }
                }
            }
        }
        if (!all.isEmpty()) {
            shared.forEach((name, addresses) -> add(all, name, addresses.stream()));
            add(all, IPV6, Stream.of(LINK_LOCAL));
        }
        return all;
    }

    private void add(Map<String, List<String>> all, String acl, Stream<String> addresses) {
        addresses
                .filter(not(this::isForManagement))
                .forEach(address -> all.computeIfAbsent(aclFor(acl, address), name -> new ArrayList<>())
                        .add(address));
    }

    /** Whether one of Weft's ACLs is needed at this address, and is missing or has been changed. */
    boolean isOpen(String vrf, String address) {
        boolean denied = denies(aclFor(OF_VRF + vrf, address), address) || denies(MANAGEMENT, address);
        return !listensForManagementOnly() && !(denied && denies(IPV6, LINK_LOCAL));
    }

    /** Why Weft's ACLs cannot be relied on at this address, and what an operator can do. */
    Optional<String> obstacle(String address) {
        if (isForManagement(address)) {
            return Optional.of("the switch itself is managed at " + address
                    + ", so its logins cannot be closed there; use another address, and add this one to"
                    + " weft.site.reserved-ranges");
        }
        return competingAcl(address);
    }

    /**
     * Finds another control-plane ACL that may permit a login at this address. NVIDIA's manual says that custom
     * control-plane ACLs come before the default ones, but gives no order among them.
     */
    Optional<String> competingAcl(String address) {
        return keys(config.tree().at(BINDINGS)).stream()
                .filter(name -> !name.startsWith(PREFIX) && !name.startsWith("acl-default-"))
                .filter(name -> config.tree().at(BINDINGS).path(name).has("inbound"))
                .filter(name -> rulesOf(name).anyMatch(rule -> mayPermit(rule, address)))
                .filter(name -> !listensForManagementOnly())
                .findFirst()
                .map(name -> "the control-plane ACL " + name + " may let tenants log in at " + address
                        + "; give its rules a dest-ip, or set system ssh-server vrf mgmt and system api"
                        + " listening-address");
    }

    private boolean denies(String acl, String address) {
        return config.tree().at(BINDINGS).path(acl).equals(inbound())
                && config.tree().path("acl").path(acl).path("type").asText().equals(typeOf(acl))
                && rulesOf(acl).allMatch(rule -> rule.path("action").has("deny"))
                && rulesOf(acl).anyMatch(deny(address)::equals);
    }

    private boolean mayPermit(JsonNode rule, String address) {
        JsonNode ip = rule.at("/match/ip");
        String destination = ip.path("dest-ip").asText("ANY");
        List<String> ports = keys(ip.at("/tcp/dest-port"));
        boolean there = (destination.matches("[0-9./]+") && !address.contains(":"))
                ? Cidr.of(destination.contains("/") ? destination : destination + "/32")
                        .contains(Ip.of(address))
                : (destination.matches("ANY|::/0|fe80:.*") || address.contains(":"));
        return rule.path("action").has("permit")
                && there
                && ip.path("protocol").asText("tcp").matches("tcp|6")
                && (ports.isEmpty()
                        || ports.stream()
                                .anyMatch(port ->
                                        port.matches("ANY|ssh|https|.*[0-9][:,-][0-9].*") || ports().contains(port)));
    }

    private boolean listensForManagementOnly() {
        List<String> api = keys(config.tree().at("/system/api/listening-address"));
        return keys(config.tree().at("/system/ssh-server/vrf")).equals(List.of("mgmt"))
                && !api.isEmpty()
                && Stream.of("0.0.0.0", "::").noneMatch(api::contains);
    }

    /**
     * Whether the switch is managed at this address. An ACL ignores VRFs, so blocking such an address for a tenant
     * would also lock out Weft and the operators.
     */
    boolean isForManagement(String address) {
        return config.tree().at("/system/api/listening-address").has(address)
                || Stream.of("lo", "eth0")
                        .map(config::link)
                        .flatMap(SwitchConfig::hostAddresses)
                        .anyMatch(address::equals)
                || config.operational().managementAddresses().get().contains(address);
    }

    private List<String> ports() {
        List<String> ssh = keys(config.tree().at("/system/ssh-server/port"));
        return Stream.concat(
                        ssh.isEmpty() ? Stream.of("22") : ssh.stream(),
                        Stream.of(config.tree().at("/system/api/port").asText("8765")))
                .toList();
    }

    private ObjectNode deny(String destination) {
        ObjectNode rule = DeviceJson.object();
        rule.withObject("/action/deny");
        ObjectNode ip = rule.withObject("/match/ip")
                .put("protocol", "tcp")
                .put(
                        "dest-ip",
                        destination.contains("/")
                                ? destination
                                : destination + (destination.contains(":") ? "/128" : "/32"));
        ports().forEach(ip.withObject("/tcp/dest-port")::putObject);
        return rule;
    }

    private Stream<JsonNode> rulesOf(String acl) {
        return config.tree().path("acl").path(acl).path("rule").valueStream();
    }

    private static String aclFor(String ipv4Acl, String address) {
        return address.contains(":") ? IPV6 : ipv4Acl;
    }

    private static String typeOf(String acl) {
        return acl.equals(IPV6) ? "ipv6" : "ipv4";
    }

    private static ObjectNode inbound() {
        return DeviceJson.object().set("inbound", DeviceJson.object());
    }
}
